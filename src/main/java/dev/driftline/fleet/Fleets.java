package dev.driftline.fleet;

import dev.driftline.model.Desk;
import dev.driftline.workspace.Workspace;
import java.nio.file.Path;

/** Opens fleets. No host is contacted until one is read. */
public final class Fleets {
  private Fleets() {}

  public static Fleet live(Workspace workspace, Desk desk) {
    throw new UnsupportedOperationException();
  }

  /** Reads a snapshot file in place of the hosts. */
  public static Fleet recorded(Workspace workspace, Path snapshot, Desk desk) {
    throw new UnsupportedOperationException();
  }

  /** The recorded fleet that ships with Driftline. */
  public static Fleet demo(Desk desk) {
    throw new UnsupportedOperationException();
  }
}
