package dev.driftline.desired.source;

import java.nio.file.Path;

/** A real folder in which a stack's commands can run, until it is closed. */
public record WorkFolder(Path path, Runnable cleanUp) implements AutoCloseable {
  @Override
  public void close() {
    cleanUp.run();
  }
}
