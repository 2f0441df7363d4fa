package dev.driftline.app.demo;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.read.SnapshotFile;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** Real compose files and a snapshot of real engines, compared as any other fleet is. */
public final class DemoFleet {
  private static final SourceFiles FILES = new BundledFiles();
  private static final Path WORKSPACE = BundledFiles.FOLDER.resolve(Workspaces.FILE_NAME);

  private DemoFleet() {}

  /** Reaches no host and writes nothing. */
  public static Fleet open(Computer computer) {
    JsonNode activity = json("activity.json");
    return Fleets.recorded(
        workspace(computer),
        hosts().stream().map(host -> host.with(new DemoActivity(host, activity))).toList(),
        FILES,
        _ -> new DemoHostFiles(FILES),
        DemoFleet::registries,
        computer);
  }

  private static Registries registries() {
    return new DemoRegistries(hosts(), json("registry.json"));
  }

  private static JsonNode json(String name) {
    try {
      return Json.parse(FILES.read(BundledFiles.FOLDER.resolve(name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static List<RecordedHost> hosts() {
    Path snapshot = BundledFiles.FOLDER.resolve("snapshot.json");
    return SnapshotFile.parse(FILES.read(snapshot), snapshot);
  }

  private static Workspace workspace(Computer computer) {
    return Workspaces.parse(FILES.read(WORKSPACE), WORKSPACE, computer);
  }
}
