package dev.driftline.desired.source;

import dev.driftline.base.AtomicFiles;
import dev.driftline.base.DriftlineException;
import java.io.IOException;
import java.nio.file.Path;

/** Writes a source's file in one step, and keeps its owner and mode. */
@FunctionalInterface
public interface FileReplacer {
  /** For the files of this computer. */
  FileReplacer LOCAL =
      (file, before, after) -> {
        try {
          AtomicFiles.replace(file, before, after);
        } catch (IOException e) {
          throw new DriftlineException(
              "Cannot write " + file + ": " + AtomicFiles.reason(e) + ".", e);
        }
      };

  /**
   * Throws a {@link DriftlineException} unless the file still holds {@code before}. One that does
   * not exist counts as empty.
   */
  void replace(Path file, byte[] before, byte[] after);
}
