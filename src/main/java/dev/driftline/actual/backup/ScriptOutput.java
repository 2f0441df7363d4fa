package dev.driftline.actual.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.UUID;

/** Passes on what {@code backup.sh} prints, less the trailer in which it says how it ended. */
final class ScriptOutput extends OutputStream {
  private static final int CODE = 3;
  private static final int ERRORS = 400;

  private final OutputStream destination;
  private final String token = UUID.randomUUID().toString();
  private byte[] held = {};

  /** Ends the read, as the helper stays until it is removed. */
  static final class Ended extends IOException {}

  ScriptOutput(OutputStream destination) {
    this.destination = destination;
  }

  String token() {
    return token;
  }

  int exitCode() {
    return Integer.parseInt(new String(held, token.length(), CODE, UTF_8));
  }

  String errors() {
    return new String(held, token.length() + CODE, ERRORS, UTF_8).strip().replace("\n", "; ");
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    byte[] all = Arrays.copyOf(held, held.length + length);
    System.arraycopy(bytes, offset, all, held.length, length);
    int trailer = token.length() + CODE + ERRORS;
    int passed = Math.max(0, all.length - trailer);
    try {
      destination.write(all, 0, passed);
    } catch (IOException e) {
      throw new DriftlineException("The backup could not be written out: " + e.getMessage(), e);
    }
    held = Arrays.copyOfRange(all, passed, all.length);
    if (held.length == trailer && new String(held, 0, token.length(), UTF_8).equals(token)) {
      throw new Ended();
    }
  }
}
