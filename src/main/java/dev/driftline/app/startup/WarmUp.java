package dev.driftline.app.startup;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.SuppliedFiles;
import java.nio.channels.spi.SelectorProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Uses a second core, while the arguments are parsed, for what is slow only the first time. */
public final class WarmUp {
  private static final String SAMPLE =
      """
      services:
        web:
          image: web:1
          environment: {MODE: "${MODE:-safe}"}
          ports: ["80:80"]
          volumes: ["data:/data"]
      volumes: {data: {}}
      """;

  private WarmUp() {}

  public static void start() {
    Thread.ofPlatform().daemon().name("warm-up").start(WarmUp::run);
  }

  private static void run() {
    var _ = SelectorProvider.provider(); // looks into every jar
    var _ = Hashes.sha256(Json.compact(Json.object()));
    var _ = Timestamps.read(TextNode.valueOf("2026-01-01T00:00:00.5Z"));
    var _ = loadSample();
  }

  static Project loadSample() {
    Path file = Path.of("/warm-up/compose.yaml").toAbsolutePath();
    LoadRequest request =
        new LoadRequest(
            file.resolveSibling("."),
            false,
            "sample",
            List.of(file),
            List.of(),
            List.of(),
            Map.of(),
            List.of(),
            new HostPaths.Elsewhere("/srv", null));
    return ComposeLoader.load(request, new SuppliedFiles(Map.of(file, SAMPLE), new FolderFiles()));
  }
}
