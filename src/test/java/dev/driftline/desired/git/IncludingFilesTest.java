package dev.driftline.desired.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.FolderTree;
import dev.driftline.desired.source.OverlaidTree;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.stack.IncludedPaths;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.GitStack;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compose files that include a repository, which a real git server serves. */
class IncludingFilesTest {
  @TempDir Path home;
  private Repo library;
  private WebServer server;
  private String url;

  @BeforeEach
  void serve() throws Exception {
    library = new Repo(home, "lib.git");
    server = new WebServer(home, false);
    url = server.url("ops:" + WebServer.PASSWORD.replace(" ", "%20") + "@", "lib.git");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  @Test
  void loadsIncludesAndExtendsAndOfflineFetchesNothing() throws IOException {
    String compose =
        "include: ['URL#main:db']\nservices: {web: {extends: {file: 'URL#main:db/compose.yaml', service: db}}}";
    library.commit(
        "First",
        """
        mkdir db; echo TAG=1 >db/.env; echo A=b >db/vars
        echo 'services: {db: {image: "db:${TAG:-0}", env_file: vars, volumes: ["./data:/data"]}}' >db/compose.yaml
        """);
    assertThatThrownBy(() -> load(compose, true))
        .hasMessageContainingAll("compose.yaml:1", "has not been fetched yet")
        .hasMessageNotContaining("CANARY");

    Project project = load(compose, false);

    assertThat(project.service("db").path("image").asText()).isEqualTo("db:1");
    assertThat(project.service("web").at("/environment/A").asText()).isEqualTo("b");
    assertThat(project.service("db").at("/volumes/0/source").asText())
        .matches("/srv/shop/\\.includes/lib-\\w{8}/db/data");
    library.commit("Second", "echo TAG=2 >db/.env");
    assertThat(load(compose, true).model()).isEqualTo(project.model());
    assertThat(load(compose, false).service("db").path("image").asText()).isEqualTo("db:2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "env_file: HOME/private",
        "env_file: ../..HOME/private",
        "label_file: HOME/private",
        "build: HOME",
        "extends: {file: HOME/private, service: a}"
      })
  void anIncludedFileReadsNothingOfThisComputer(String attribute) throws IOException {
    Files.writeString(home.resolve("private"), "A=b");
    library.commit(
        "First",
        "echo 'services: {db: {image: i, %s}}' >compose.yaml"
            .formatted(attribute.replace("HOME", home.toString())));

    assertThatThrownBy(() -> load("include: ['URL']", false))
        .hasMessageContaining("leads outside the included repository");
  }

  @Test
  @EngineTest
  void syncsItsFilesAndBuildsButRunsNothingUnapprovedAndTrustsNoFailedFetch() {
    library.commit(
        "First",
        """
        echo one >app.conf; printf 'FROM lab/app:1\\nENV BUILT=yes' >Dockerfile
        echo 'services: {a: {build: ., network_mode: none, stop_grace_period: 0s, volumes: ["./app.conf:/app.conf:ro"]}}' >compose.yaml
        """);
    try (TestStack stack = new TestStack(home, "include: ['" + url + "']")) {
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 sh -c 'echo $BUILT $(cat /app.conf)'"))
          .isEqualTo("yes one");
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();

      library.commit("Second", "echo two >app.conf");
      assertThat(stack.status().sync()).isEqualTo(SyncState.DRIFTED);

      library.commit(
          "Third",
          "echo '{services: {a: {image: i, environment: {K: \"secret://k\"}}}, secrets: {k: {x-command: touch ran}}}' >compose.yaml");
      assertThat(GitStack.messages(stack.status())).contains("Approval is needed");
      assertThat(stack.folder.resolve("ran")).doesNotExist();

      library.sh("git reset -q --hard HEAD~2");
      assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);
      server.close();
      StackReport stale = stack.status();
      assertThat(stale.sync()).isEqualTo(SyncState.UNKNOWN);
      assertThat(GitStack.messages(stale)).contains("Cannot fetch").doesNotContain("CANARY");
      stack.sh("docker rm -fv $P-a-1; docker rmi $P-a");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {services: {a: {build: {dockerfile_inline: FROM x}}}}       | cannot be merged
          {services: {b: {image: i, security_opt: [seccomp=/etc/x]}}} | cannot name a seccomp profile
          {services: {b: {image: i, secrets: [k]}}, secrets: {k: {file: /etc/hostname}}}                       | leads outside the included repository
          {services: {b: {image: i, configs: [k]}}, configs: {k: {file: ./compose.yaml}}}                      |
          """)
  void norDoesItThroughTheStacksOwnServices(String included, String refusal) throws IOException {
    library.commit("First", "echo '" + included + "' >compose.yaml");
    IncludedPaths paths =
        new IncludedPaths(load("{include: ['URL'], services: {a: {build: .}}}", false));

    if (refusal == null) {
      assertThatCode(paths::check).doesNotThrowAnyException();
    } else {
      assertThatThrownBy(paths::check).hasMessageContaining(refusal);
    }
  }

  private Project load(String compose, boolean offline) throws IOException {
    Files.writeString(home.resolve("compose.yaml"), compose.replace("URL", url));
    SourceFiles disk =
        new IncludingFiles(
            new FolderFiles(),
            new Repositories(home.resolve("state"), Repo.computer(home), offline));
    return ComposeLoader.load(
        new LoadRequest(
            home,
            false,
            "shop",
            List.of(),
            List.of(),
            null,
            Map.of(),
            List.of(),
            new HostPaths.Elsewhere("/srv/shop", null)),
        new OverlaidTree(new FolderTree(home, disk), home, null, Set.of(), disk));
  }
}
