package dev.driftline.desired.source;

import dev.driftline.base.AtomicFiles;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.process.Temporary;
import java.io.IOException;
import java.nio.file.Path;

/** A real folder in which a stack's commands can run, until it is closed. */
public record WorkFolder(Path path, Runnable cleanUp) implements AutoCloseable {
  @Override
  public void close() {
    cleanUp.run();
  }

  /** For a source that has no folder on this computer. */
  public static WorkFolder empty() {
    try {
      Path folder = Temporary.folder();
      return new WorkFolder(folder, () -> Temporary.remove(folder));
    } catch (IOException e) {
      throw new DriftlineException(
          "Cannot make a temporary folder: " + AtomicFiles.reason(e) + ".", e);
    }
  }
}
