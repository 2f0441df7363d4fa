package dev.driftline.actual.backup;

import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.Locale;

/**
 * Uploads a stream into a helper's backup as numbered files. The engine must be told a file's size
 * first, and would drop holes and attributes if it unpacked the stream itself.
 */
final class Pieces extends OutputStream {
  private static final int SIZE = 4 << 20;

  private final Engine engine;
  private final String helper;
  private final Progress progress;
  private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
  private long sent;

  Pieces(Engine engine, String helper, Progress progress) {
    this.engine = engine;
    this.helper = helper;
    this.progress = progress;
  }

  @Override
  public void write(int value) {
    piece.write(value);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    piece.write(bytes, offset, length);
    if (piece.size() >= SIZE) {
      flush();
    }
  }

  @Override
  public void flush() {
    Archives.put(
        engine,
        helper,
        String.format(Locale.ROOT, "/backup/piece-%018d", sent),
        piece.toByteArray(),
        0600,
        0,
        0);
    sent += piece.size();
    piece.reset();
    progress.bytes().accept(sent);
  }
}
