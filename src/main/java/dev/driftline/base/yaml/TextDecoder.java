package dev.driftline.base.yaml;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Text files: UTF-8, or UTF-16 with a byte order mark. */
public final class TextDecoder {
  private static final String MARK = "\uFEFF";

  private TextDecoder() {}

  /** As {@link #verbatim}, with lines that end in LF. */
  public static String decode(byte[] bytes, Path file) {
    return withPlainLineEnds(verbatim(bytes, file));
  }

  /** Without the byte order mark. Throws an {@link InputException} for anything but text. */
  public static String verbatim(byte[] bytes, Path file) {
    CharBuffer decoded = CharBuffer.allocate(bytes.length);
    boolean malformed =
        charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), decoded, true).isError();
    String text = decoded.flip().toString();
    int nul = text.indexOf('\0');
    if (malformed || nul >= 0) {
      String before = withPlainLineEnds(nul >= 0 ? text.substring(0, nul) : text);
      throw new InputException(
          new Origin(file, lineAt(before, before.length())),
          "this is neither UTF-8 text nor UTF-16 with a byte order mark. Save the file with the encoding UTF-8.");
    }
    return withoutMark(text);
  }

  /** For a file that need not be text: what is malformed is replaced. */
  public static String lenient(byte[] bytes) {
    return withoutMark(new String(bytes, charsetOf(bytes)));
  }

  /** In the encoding of {@code original}, with a byte order mark if that has one. */
  public static byte[] encodeLike(byte[] original, String text) {
    return (markOf(original) == null ? text : MARK + text).getBytes(charsetOf(original));
  }

  /** The line, from 1, that holds the character at {@code index}. */
  static int lineAt(String text, int index) {
    return 1 + (int) text.chars().limit(index).filter(c -> c == '\n').count();
  }

  static String withPlainLineEnds(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  private static String withoutMark(String text) {
    return text.startsWith(MARK) ? text.substring(1) : text;
  }

  private static Charset charsetOf(byte[] bytes) {
    return Charset.forName(Objects.requireNonNullElse(markOf(bytes), "UTF-8"));
  }

  /** The name of the encoding that a byte order mark gives. */
  private static @Nullable String markOf(byte[] bytes) {
    try {
      return BOMInputStream.builder()
          .setInputStream(new ByteArrayInputStream(bytes))
          .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
          .get()
          .getBOMCharsetName();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
