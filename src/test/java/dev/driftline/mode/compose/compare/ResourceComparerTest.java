package dev.driftline.mode.compose.compare;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Volume;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.LabEngine;
import dev.driftline.mode.compose.resources.ResourceComparer;
import dev.driftline.mode.compose.translate.DesiredResource;
import dev.driftline.mode.compose.translate.DesiredStack;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A real network or volume is created from one file and compared with another. */
@EngineTest
class ResourceComparerTest {
  @TempDir Path folder;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          defaults spelled out | {} | {driver: bridge, enable_ipv6: false, ipam: {driver: default}} |
          usual gateway        | {ipam: {config: [{subnet: 10.214.0.0/24}]}} | {ipam: {config: [{subnet: 10.214.0.0/24, gateway: 10.214.0.1}]}} |
          IPv4 picked          | {enable_ipv6: true, ipam: {config: [{subnet: 'fd00:214::/64'}]}} | {enable_ipv6: true, ipam: {config: [{subnet: 'fd00:214:0::/64'}]}} |
          external             | {internal: true} | {external: true, name: '${COMPOSE_PROJECT_NAME}_x'} |
          driver               | {} | {driver: macvlan} | networks.x.driver recreate
          flags                | {internal: true} | {attachable: true} | networks.x.internal recreate, networks.x.attachable recreate
          address families     | {} | {enable_ipv4: false, enable_ipv6: true} | networks.x.enable_ipv4 recreate, networks.x.enable_ipv6 recreate
          subnet added         | {} | {ipam: {config: [{subnet: 10.214.0.0/24}]}} | networks.x.ipam.config recreate
          subnet dropped       | {ipam: {config: [{subnet: 10.214.0.0/24}]}} | {} | networks.x.ipam.config recreate
          gateway dropped      | {ipam: {config: [{subnet: 10.214.0.0/24, gateway: 10.214.0.9}]}} | {ipam: {config: [{subnet: 10.214.0.0/24}]}} | networks.x.ipam.config recreate
          address manager      | {} | {ipam: {driver: other, options: {k: v}}} | networks.x.ipam.driver recreate, networks.x.ipam.options.k recreate
          option dropped       | {driver_opts: {k: v}} | {} | networks.x.driver_opts.k recreate
          label                | {labels: {k: v}} | {labels: {k: w}} | networks.x.labels.k recreate
          """)
  void networks(String why, String deployed, String declared, String expected) {
    if (declared.contains("enable_ipv4")) {
      LabEngine.assumeApi(48, "enable_ipv4");
    }
    String file = "{services: {a: {image: i, networks: [default, x]}}, networks: {x: %s}}";
    try (ComparisonFixture fixture = new ComparisonFixture(folder)) {
      for (DesiredResource network : fixture.declareFile(file.formatted(deployed)).networks()) {
        fixture.engine.post(ApiPath.of("/networks/create"), network.request());
      }
      DesiredStack stack = fixture.declareFile(file.formatted(declared));
      DesiredResource desired = stack.networks().getLast();
      Inventory host = fixture.inventory();

      assertThat(
              ComparisonFixture.summary(
                  ResourceComparer.network(
                      stack, desired, host.network(desired.name()).orElseThrow(), host)))
          .isEqualTo(Objects.toString(expected, ""));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          default driver | {} | {driver: local} |
          driver         | {} | {driver: other} | volumes.x.driver manual
          option         | {driver_opts: {type: tmpfs, device: a}} | {driver_opts: {type: tmpfs, device: b}} | volumes.x.driver_opts.device manual
          label dropped  | {labels: {k: v}} | {} | volumes.x.labels.k manual
          """)
  void volumes(String why, String deployed, String declared, String expected) {
    String file =
        "{services: {a: {image: i, volumes: [{type: volume, source: x, target: /v}]}}, volumes: {x: %s}}";
    try (ComparisonFixture fixture = new ComparisonFixture(folder)) {
      ObjectNode request =
          fixture.declareFile(file.formatted(deployed)).volumes().getFirst().request();
      Volume live = new Volume(fixture.engine.post(ApiPath.of("/volumes/create"), request));
      DesiredStack stack = fixture.declareFile(file.formatted(declared));

      assertThat(
              ComparisonFixture.summary(
                  ResourceComparer.volume(stack, stack.volumes().getFirst(), live)))
          .isEqualTo(Objects.toString(expected, ""));
    }
  }
}
