package dev.driftline.desired.source;

import dev.driftline.base.DriftlineException;
import java.nio.file.Path;

/** A repository named a path that is not its own. */
public final class OutsideSource extends DriftlineException {
  public OutsideSource(Path path) {
    super(
        path + " leads outside the repository. Commit the file, or put it in the stack's overlay.");
  }
}
