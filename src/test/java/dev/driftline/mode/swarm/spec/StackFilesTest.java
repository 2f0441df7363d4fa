package dev.driftline.mode.swarm.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.InputException;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.SourceFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a swarm stack's files are read otherwise than a compose stack's. */
class StackFilesTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mem_limit: 64m                                                        | mem_limit is refused by Swarm. Write deploy.resources.limits.memory.
          gpus: all                                                             | generic_resources
          deploy: {resources: {reservations: {devices: [{capabilities: [gpu]}]}}} | reservations.devices is refused by Swarm. Advertise
          extends: {service: other}                                             | extends is refused by Swarm. Share
          volume_driver: nfs                                                    | Set the driver on a top-level volume
          group_add: [50]                                                       | group_add is refused by Swarm. Remove it.
          deploy: {mode: global, replicas: 2}                                   | replicas cannot be set in a global service
          deploy: {mode: globl}                                                 | mode must be one of replicated, global
          deploy: {restart_policy: {condition: always}}                         | condition must be one of any, on-failure, none
          deploy: {placement: {constraints: [node.role = manager]}}             | must each read key==value
          """)
  void refusesWithTheLineAndTheFix(String key, String message) {
    assertThatThrownBy(() -> load(key))
        .isInstanceOf(InputException.class)
        .hasMessageStartingWith("compose.yaml:4: ")
        .hasMessageContaining(message);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          privileged: true           | services.a.privileged is ignored by Swarm.
          tmpfs: /run                | Write a mount with type: tmpfs
          ports: ["127.0.0.1:80:80"] | The port is published on every address.
          restart: "no"              | Write deploy.restart_policy.condition: none.
          """)
  void notesWhatSwarmIgnores(String key, String message) throws IOException {
    assertThat(load(key).project().warnings())
        .singleElement()
        .matches(warning -> warning.origin().line() == 4 && warning.message().contains(message));
  }

  @Test
  void readsNoDotEnvAndSaysSo() throws IOException {
    Files.writeString(folder.resolve(".env"), "WHO=nobody\n");

    DesiredSwarm stack = load("user: ${WHO:-root}");

    assertThat(stack.services().get("a").at(SpecPaths.CONTAINER + "/User").asText())
        .isEqualTo("root");
    assertThat(stack.project().warnings())
        .singleElement()
        .matches(warning -> warning.origin().file().endsWith(".env"));
  }

  @Test
  void readsAConfigOnThisComputerForARemoteManager() throws IOException {
    Files.writeString(folder.resolve("page.txt"), "page");

    assertThat(load("configs: [page]\nconfigs: {page: {file: page.txt}}").files().getFirst().text())
        .isEqualTo("page");
  }

  private DesiredSwarm load(String key) throws IOException {
    Files.writeString(
        folder.resolve("compose.yaml"), "services:\n  a:\n    image: app\n    " + key + "\n");
    SourceFiles files = new FolderFiles();
    LoadRequest request =
        Requests.of(folder, "shop", Map.of(), new HostPaths.Elsewhere(null, null));
    return DesiredSwarm.of(ComposeLoader.loadStack(request, files), files, Map.of());
  }
}
