package dev.driftline.base.yaml;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/** Reads text as people's editors and shells save it. */
public final class TextDecoder {
  private static final int SNIFFED_BYTES = 256;

  private TextDecoder() {}

  /** Accepts UTF-8 and UTF-16. The result has no byte order mark, and its lines end in LF. */
  public static String decode(byte[] bytes, Path file) {
    Charset charset = charsetOf(bytes);
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    boolean malformed =
        charset.newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError();
    String text = withPlainLineEnds(decoded.flip().toString());
    int nul = text.indexOf('\0');
    if (malformed || nul >= 0) {
      throw new InputException(
          new Origin(file, lineAt(text, nul >= 0 ? nul : text.length())),
          "this is not UTF-8 or UTF-16 text. Save the file with the encoding UTF-8.");
    }
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  /** The line, from 1, that holds the character at {@code index}. */
  static int lineAt(String text, int index) {
    return 1 + (int) text.chars().limit(index).filter(c -> c == '\n').count();
  }

  static String withPlainLineEnds(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  private static Charset charsetOf(byte[] bytes) {
    int mark = bytes.length < 2 ? 0 : (bytes[0] & 0xFF) << 8 | (bytes[1] & 0xFF);
    if (mark == 0xFEFF) {
      return StandardCharsets.UTF_16BE;
    }
    if (mark == 0xFFFE) {
      return StandardCharsets.UTF_16LE;
    }
    // Without a mark, UTF-16 shows in the zero half of each ASCII character.
    int sniffed = Math.min(bytes.length, SNIFFED_BYTES);
    int[] zeros = new int[2];
    for (int i = 0; i < sniffed; i++) {
      zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    }
    if (Math.max(zeros[0], zeros[1]) <= sniffed / 8) {
      return StandardCharsets.UTF_8;
    }
    return zeros[0] > zeros[1] ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
  }
}
