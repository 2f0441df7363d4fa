package dev.driftline.desired.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.yaml.TextDecoder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A file's text with its own line ends, and what it takes to save it in the same encoding. */
public record SavedText(String text, Charset charset, boolean marked) {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  public static SavedText of(byte[] bytes, Path file) {
    List<String> lines = TextDecoder.decode(bytes, file).lines().toList();
    return Stream.of(UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)
        .map(charset -> as(charset, bytes))
        .filter(candidate -> candidate.text.lines().toList().equals(lines))
        .findFirst()
        .orElseThrow();
  }

  private static SavedText as(Charset charset, byte[] bytes) {
    String all = new String(bytes, charset);
    boolean marked = all.startsWith(BYTE_ORDER_MARK);
    return new SavedText(marked ? all.substring(1) : all, charset, marked);
  }

  byte[] encode(String edited) {
    return (marked ? BYTE_ORDER_MARK + edited : edited).getBytes(charset);
  }
}
