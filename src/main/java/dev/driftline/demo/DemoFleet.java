package dev.driftline.demo;

import dev.driftline.engine.SnapshotFile;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.model.Desk;
import dev.driftline.source.SourceFiles;
import dev.driftline.workspace.Workspaces;
import java.nio.file.Path;

/** Real compose files and a snapshot of real engines, compared as any other fleet is. */
public final class DemoFleet {
  private DemoFleet() {}

  /** Reaches no host and writes nothing. */
  public static Fleet open(Desk desk) {
    SourceFiles files = new BundledFiles();
    Path workspace = BundledFiles.FOLDER.resolve(Workspaces.FILE_NAME);
    Path snapshot = BundledFiles.FOLDER.resolve("snapshot.json");
    return Fleets.recorded(
        Workspaces.parse(files.read(workspace), workspace, desk),
        SnapshotFile.parse(files.read(snapshot), snapshot),
        files,
        desk);
  }
}
