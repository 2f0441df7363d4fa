import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Wraps a square PNG as a macOS .icns or a Windows .ico file. Both can hold it as it is. */
final class WrapIcon {
  private static final int PNG_WIDTH_OFFSET = 16;
  private static final Map<Integer, String> ICNS_TYPES =
      Map.of(256, "ic08", 512, "ic09", 1024, "ic10");

  private WrapIcon() {}

  public static void main(String[] arguments) throws IOException {
    byte[] png = Files.readAllBytes(Path.of(arguments[0]));
    Files.write(Path.of(arguments[1]), arguments[1].endsWith(".ico") ? ico(png) : icns(png));
  }

  private static byte[] icns(byte[] png) {
    String type = ICNS_TYPES.get(ByteBuffer.wrap(png).getInt(PNG_WIDTH_OFFSET));
    ByteBuffer file = ByteBuffer.allocate(16 + png.length);
    file.put("icns".getBytes(US_ASCII)).putInt(file.capacity());
    return file.put(type.getBytes(US_ASCII)).putInt(8 + png.length).put(png).array();
  }

  private static byte[] ico(byte[] png) {
    ByteBuffer file = ByteBuffer.allocate(22 + png.length).order(ByteOrder.LITTLE_ENDIAN);
    file.putShort((short) 0).putShort((short) 1).putShort((short) 1); // an icon, with one image
    file.putInt(0).putShort((short) 1).putShort((short) 32); // 256 pixels or more, in 32 bits
    return file.putInt(png.length).putInt(22).put(png).array();
  }
}
