package dev.driftline.app.demo;

import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.read.SnapshotFile;
import dev.driftline.base.Computer;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Real compose files and a snapshot of real engines, compared as any other fleet is. */
public final class DemoFleet {
  private static final SourceFiles FILES = new BundledFiles();
  private static final Path WORKSPACE = BundledFiles.FOLDER.resolve(Workspaces.FILE_NAME);

  private DemoFleet() {}

  /** Reaches no host and writes nothing. */
  public static Fleet open(Computer computer) {
    return Fleets.recorded(workspace(computer), hosts(), FILES, computer);
  }

  public static List<RecordedHost> hosts() {
    Path snapshot = BundledFiles.FOLDER.resolve("snapshot.json");
    return SnapshotFile.parse(FILES.read(snapshot), snapshot);
  }

  /** Writes out the workspace and its compose files. */
  public static void copyTo(Path folder, Computer computer) throws IOException {
    List<Path> files = new ArrayList<>(List.of(WORKSPACE));
    workspace(computer)
        .stacks()
        .forEach(stack -> files.add(stack.folder().resolve("compose.yaml")));
    for (Path file : files) {
      Path copy = folder.resolve(BundledFiles.FOLDER.relativize(file));
      Files.createDirectories(Objects.requireNonNull(copy.getParent()));
      Files.write(copy, FILES.read(file));
    }
  }

  private static Workspace workspace(Computer computer) {
    return Workspaces.parse(FILES.read(WORKSPACE), WORKSPACE, computer);
  }
}
