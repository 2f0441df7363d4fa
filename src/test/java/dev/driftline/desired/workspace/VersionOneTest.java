package dev.driftline.desired.workspace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.desired.source.LocalFolder;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Files that version 1 wrote or accepted. The fixtures never change. */
class VersionOneTest {
  private final Path folder = Path.of(getClass().getResource("v1").toURI());
  private final Computer computer =
      new Computer(
          Map.of("REGION", "eu", "OTHER", "unseen", "DRIFTLINE_HOME", "state"),
          folder.resolve("home"),
          folder);

  VersionOneTest() throws URISyntaxException {}

  @Test
  void readsTheWorkspace() {
    Workspace workspace = Workspaces.read(Path.of("driftline.yaml"), computer);

    assertThat(workspace.hosts().entrySet())
        .containsExactly(
            Map.entry("local", new HostAddress.Url("unix:///var/run/docker.sock", null)),
            Map.entry("edge", new HostAddress.Url("ssh://deploy@edge.example.com:2222", null)),
            Map.entry(
                "gpu",
                new HostAddress.Url(
                    "tcp://gpu.example.com:2376", folder.resolve("home/.docker/gpu"))),
            Map.entry("prod", new HostAddress.Context("prod")));
    assertThat(workspace.secretPatterns()).containsExactly("LICENCE");
    assertThat(workspace.stacks())
        .containsExactly(
            netbox("local", "netbox", "4.10", List.of("metrics"), false),
            netbox("edge", "netbox-edge", "4.0", List.of(), true),
            new StackConfig(
                new StackId("proxy", "edge"),
                "proxy",
                StackConfig.ModeName.COMPOSE,
                folder.resolve("infra/edge/proxy"),
                List.of(),
                null,
                Map.of(),
                List.of(),
                null,
                List.of(),
                List.of(),
                Map.of(),
                Set.of(),
                StackConfig.OnFailure.REVERT,
                StackConfig.BackupRules.DEFAULT,
                Map.of(),
                false,
                false,
                infra(),
                line(9)));
  }

  @Test
  void readsThePreferences() {
    Preferences preferences = Preferences.load(computer);

    assertThat(preferences.lastWorkspace()).contains(Path.of("/srv/ops/driftline.yaml"));
    assertThat(preferences.get("theme")).contains("dark");
  }

  private StackConfig netbox(
      String host, String project, String tag, List<String> profiles, boolean takeOver) {
    return new StackConfig(
        new StackId("netbox", host),
        project,
        StackConfig.ModeName.COMPOSE,
        folder.resolve("infra/stacks/netbox"),
        List.of("compose.yaml", "prod.yaml"),
        List.of("prod.env"),
        Map.of("TAG", tag, "DEBUG", "False", "REGION", "eu"),
        profiles,
        "/srv/netbox",
        List.of("web.environment.BUILD", "*.labels.com.example.*"),
        List.of(),
        Map.of(),
        Set.of("migrate"),
        StackConfig.OnFailure.KEEP,
        StackConfig.BackupRules.DEFAULT,
        Map.of(),
        takeOver,
        false,
        infra(),
        line(14));
  }

  private Origin line(int line) {
    return new Origin(folder.resolve("driftline.yaml"), line);
  }

  private StackSource infra() {
    Path root = folder.resolve("infra");
    return new StackSource(
        root.toString(),
        root,
        new LocalFolder("infra"),
        null,
        List.of(),
        List.of(),
        List.of(),
        false,
        null);
  }
}
