package dev.driftline.startup;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/**
 * Names the content of a folder's jars, whatever their dates and place. It reads only each jar's
 * index, which holds a checksum of every file in it.
 */
final class Fingerprint {
  private static final int END_RECORD = 22;
  private static final int END_SIGNATURE = 0x06054b50;
  private static final int INDEX_SIZE_AT = 12;

  private Fingerprint() {}

  static String of(File folder) throws IOException {
    String[] names = folder.list();
    if (names == null) {
      throw new IOException("Cannot list " + folder);
    }
    Arrays.sort(names);
    // Two polynomials make 64 bits, at a small part of a cold SHA-256's cost.
    Checksum high = new CRC32();
    Checksum low = new CRC32C();
    for (String name : names) {
      if (name.endsWith(".jar")) {
        byte[][] parts = {name.getBytes(StandardCharsets.UTF_8), index(new File(folder, name))};
        for (byte[] part : parts) {
          high.update(part);
          low.update(part);
        }
      }
    }
    return HexFormat.of().toHexDigits(high.getValue() << Integer.SIZE | low.getValue());
  }

  /** The whole file, if it does not end as a plain zip does. */
  private static byte[] index(File jar) throws IOException {
    try (RandomAccessFile file = new RandomAccessFile(jar, "r")) {
      ByteBuffer end = ByteBuffer.wrap(tail(file, END_RECORD)).order(ByteOrder.LITTLE_ENDIAN);
      boolean plain = end.limit() == END_RECORD && end.getInt(0) == END_SIGNATURE;
      return tail(
          file,
          plain ? END_RECORD + Integer.toUnsignedLong(end.getInt(INDEX_SIZE_AT)) : file.length());
    }
  }

  private static byte[] tail(RandomAccessFile file, long most) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(Math.min(most, file.length()))];
    file.seek(file.length() - bytes.length);
    file.readFully(bytes);
    return bytes;
  }
}
