package dev.driftline.startup;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.compose.ComposeLoader;
import dev.driftline.compose.HostPaths;
import dev.driftline.compose.LoadRequest;
import dev.driftline.compose.Project;
import dev.driftline.live.Timestamps;
import dev.driftline.model.Hashes;
import dev.driftline.model.Json;
import dev.driftline.source.FolderFiles;
import dev.driftline.source.SuppliedFiles;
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
