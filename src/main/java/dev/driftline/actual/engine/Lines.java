package dev.driftline.actual.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Splits what a container prints into lines, however its bytes arrive. */
public final class Lines extends OutputStream {
  private static final int LONGEST = 64 * 1024;
  private static final int FRAME_HEADER = 8;

  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final Consumer<String> consumer;

  public Lines(Consumer<String> consumer) {
    this.consumer = consumer;
  }

  /** Without a terminal, output and errors come mixed, in frames that each start with a header. */
  static BodyReader<Long> reader(boolean terminal, Consumer<String> consumer) {
    return reader(terminal, consumer, consumer);
  }

  static BodyReader<Long> reader(
      boolean terminal, Consumer<String> ofOutput, Consumer<String> ofErrors) {
    return body -> {
      try (Lines output = new Lines(ofOutput);
          Lines errors = new Lines(ofErrors)) {
        return terminal ? body.transferTo(output) : unframe(body, output, errors);
      }
    };
  }

  public static long unframe(InputStream body, OutputStream output, OutputStream errors)
      throws IOException {
    long total = 0;
    for (byte[] header = body.readNBytes(FRAME_HEADER);
        header.length > 0;
        header = body.readNBytes(FRAME_HEADER)) {
      if (header.length < FRAME_HEADER) {
        throw new EOFException();
      }
      long left = Integer.toUnsignedLong(ByteBuffer.wrap(header).getInt(4));
      total += left;
      while (left > 0) {
        byte[] part = body.readNBytes((int) Math.min(left, LONGEST));
        if (part.length == 0) {
          throw new EOFException();
        }
        (header[0] == 1 ? output : errors).write(part);
        left -= part.length;
      }
    }
    return total;
  }

  @Override
  public void write(int value) {
    if (value != '\n') {
      line.write(value);
    }
    if (value == '\n' || line.size() >= LONGEST) {
      emit();
    }
  }

  @Override
  public void close() {
    if (line.size() > 0) {
      emit();
    }
  }

  private void emit() {
    String text = line.toString(UTF_8);
    line.reset();
    consumer.accept(text.endsWith("\r") ? text.substring(0, text.length() - 1) : text);
  }
}
