package dev.driftline.desired.trust;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** The last lines that a command wrote. */
final class Tail {
  private static final int LONGEST_LINE = 8 << 10;
  private static final int MOST_LINES = 20;
  private static final int MOST_FORWARDED = 100_000;

  private final Deque<String> lines = new ArrayDeque<>();

  /**
   * Reads to the end. No line is cut, as half a secret would escape masking: a huge one is left
   * out.
   */
  boolean follow(InputStream stream, Consumer<String> listener) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    int count = 0;
    for (int next = 0; next >= 0; ) {
      next = stream.read();
      if (next >= 0 && next != '\n' && next != '\r') {
        if (line.size() <= LONGEST_LINE) {
          line.write(next);
        }
      } else if (line.size() > 0) {
        String text =
            line.size() > LONGEST_LINE ? "(a line too long to show)" : line.toString(UTF_8);
        line.reset();
        add(text);
        if (count < MOST_FORWARDED) {
          count++;
          listener.accept(text);
        }
      }
    }
    return true;
  }

  synchronized String text() {
    return String.join("\n", lines);
  }

  private synchronized void add(String line) {
    lines.add(line);
    if (lines.size() > MOST_LINES) {
      lines.removeFirst();
    }
  }
}
