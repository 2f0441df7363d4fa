package dev.driftline.mode.swarm.placement;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.base.Json;
import dev.driftline.drift.report.swarm.PlacementReport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The nodes that a lab cannot offer: those that describe themselves in part, or not at all. */
class FiltersTest {
  private static final String VOLUME =
      "{'ContainerSpec': {'Mounts': [{'VolumeOptions': {'DriverConfig': {'Name': 'nfs'}}}]}}";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          no description, plugin   | VOLUME                                                   | null                                                               |
          empty engine, plugin     | VOLUME                                                   | {'Engine': {}}                                                     |
          engine without plugins   | VOLUME                                                   | {'Engine': {'EngineVersion': '28'}}                                | wants volume plugin nfs, node lists none
          plugin tagged latest     | VOLUME                                                   | {'Engine': {'Plugins': [{'Type': 'Volume', 'Name': 'nfs:latest'}]}} |
          plugin of another tag    | VOLUME                                                   | {'Engine': {'Plugins': [{'Type': 'Volume', 'Name': 'nfs:2'}]}}     | wants volume plugin nfs, node lists nfs:2
          no log plugins listed    | {'LogDriver': {'Name': 'loki'}}                          | {'Engine': {'EngineVersion': '1.13'}}                              |
          no description, platform | {'Placement': {'Platforms': [{'OS': 'linux'}]}}          | null                                                               | wants linux, node reports no platform
          platform's other name    | {'Placement': {'Platforms': [{'Architecture': 'arm64'}]}} | {'Platform': {'Architecture': 'aarch64', 'OS': 'linux'}}          |
          constraint's other name  | {'Placement': {'Constraints': ['node.platform.arch==amd64']}} | {'Platform': {'Architecture': 'x86_64'}}                      | wants node.platform.arch == amd64, node reports x86_64
          absent label, not equal  | {'Placement': {'Constraints': ['engine.labels.a!=b']}}   | null                                                               |
          label's name keeps case  | {'Placement': {'Constraints': ['engine.labels.A==b']}}   | {'Engine': {'Labels': {'a': 'b'}}}                                 | wants engine.labels.A == b, node has no such value
          malformed range          | {'Placement': {'Constraints': ['node.ip!=10.0.0.0/40']}} | null                                                               | wants node.ip != 10.0.0.0/40, node has no such value
          no resources             | {'Resources': {'Reservations': {'MemoryBytes': 1024}}}   | {'Hostname': 'n'}                                                  | wants 1 KiB memory, node has none
          """)
  void followsTheScheduler(String why, String template, String description, String rejection)
      throws IOException {
    SwarmNode node =
        new SwarmNode(
            parse(
                "{'ID': 'n', 'Status': {'State': 'ready'}, 'Spec': {'Availability': 'active'}, 'Description': "
                    + description
                    + "}"));
    Filters filters =
        new Filters(
            parse("{'TaskTemplate': " + template.replace("VOLUME", VOLUME) + "}"), Map.of());

    assertThat(filters.check(node, List.of()).rejection().map(PlacementReport.Check::detail))
        .isEqualTo(Optional.ofNullable(rejection));
  }

  private static JsonNode parse(String json) throws IOException {
    return Json.parse(json.replace('\'', '"'));
  }
}
