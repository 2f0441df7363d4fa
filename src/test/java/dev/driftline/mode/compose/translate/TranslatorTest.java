package dev.driftline.mode.compose.translate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.source.FolderFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What needs no engine. The differential test checks the requests against Compose's. */
class TranslatorTest {
  private static final Siblings NONE = service -> List.of();

  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          external secret     | secrets: [outside]                      | Only a swarm
          unset variable      | secrets: [unset]                        | NOWHERE. It is not set
          inline, read-only   | read_only: true, configs: [inline]      | must be a file
          owner by name       | configs: [{source: inline, uid: www}]   | uid that is not a number
          start interval      | healthcheck: {start_interval: 1s}       | needs start_period
          bad port            | expose: ['99999']                       | not a port
          bad security option | security_opt: [seccomp]                 | name=value
          missing profile     | security_opt: [seccomp=none.json]       | does not exist
          name used twice     | container_name: p-b-1                   | container name
          two MAC addresses   | mac_address: a, networks: {default: {mac_address: b}} | another mac_address
          old engine          | networks: {default: {interface_name: x}} | Engine 28.1
          """)
  void refusals(String why, String part, String message) {
    assertThatThrownBy(() -> translate(part))
        .isInstanceOf(InputException.class)
        .hasMessageMatching("compose.yaml:[23]: .*")
        .hasMessageContaining(message);
  }

  @Test
  void servicesFollowTheirParentsAndAwaitTheirContainers() throws IOException {
    DesiredStack stack =
        translate("network_mode: 'service:b', volumes_from: ['b:ro', 'container:x']");
    DesiredService a = stack.services().getLast();

    assertThat(stack.services()).extracting(DesiredService::name).containsExactly("b", "a");
    assertThat(a.parents()).containsExactly("b");
    JsonNode hostConfig = a.requests().create(1, NONE).body().path("HostConfig");
    assertThat(hostConfig.path("NetworkMode").asText()).isEqualTo("service:b");
    assertThat(Json.strings(hostConfig.path("VolumesFrom"))).containsExactly("service:b", "x");
  }

  @Test
  void anOldEngineGetsTheMacAddressWhereItReadsIt() throws IOException {
    DesiredService a =
        translate("mac_address: '02:00:00:00:00:01', scale: 2").services().getFirst();

    assertThat(a.containerNames()).containsExactly("p-a-1", "p-a-2");
    assertThat(a.requests().create(2, NONE).body().path("MacAddress").asText())
        .isEqualTo("02:00:00:00:00:01");
  }

  private DesiredStack translate(String part) throws IOException {
    Files.writeString(
        folder.resolve("compose.yaml"),
        """
        services:
          a: {image: i, %s}
          b: {image: i}
        configs: {inline: {content: x}}
        secrets: {outside: {external: true}, unset: {environment: NOWHERE}}
        """
            .formatted(part));
    FolderFiles files = new FolderFiles();
    LoadRequest request = Requests.local(folder, "p", Map.of());
    Inventory host =
        new Inventory("1.41", Json.object(), true, false, List.of(), List.of(), List.of());
    return Translator.translate(
        ComposeLoader.load(request, files), new HostContext(host, folder.toString(), files));
  }
}
