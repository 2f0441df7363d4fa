package dev.driftline.base.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.Background;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Reads a program's output in the background, and keeps its last lines. */
public final class Tail {
  private static final int LONGEST_LINE = 8 << 10;
  private static final int MOST_LINES = 100;
  private static final int MOST_FORWARDED = 100_000;

  private final List<String> lines = new ArrayList<>();
  private final Future<Integer> reading;

  public Tail(InputStream stream, Consumer<String> listener) {
    reading = Background.start("program output", () -> follow(stream, listener));
  }

  /** Waits briefly for the stream's end, and returns all that is kept. */
  public String awaitEnd() {
    try {
      reading.get(2, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException expected) {
      // A child that it left running, such as an ssh agent, holds the stream open.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    return last(MOST_LINES);
  }

  synchronized String last(int most) {
    return String.join("\n", lines.subList(Math.max(0, lines.size() - most), lines.size()));
  }

  /** No line is cut, as half a secret would escape masking: a huge one is left out. */
  private int follow(InputStream stream, Consumer<String> listener) throws IOException {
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
    return count;
  }

  private synchronized void add(String line) {
    lines.add(line);
    if (lines.size() > MOST_LINES) {
      lines.removeFirst();
    }
  }
}
