package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.survey.GpuMap;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.SwarmLab;
import dev.driftline.mode.swarm.SwarmStacks;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
@ExtendWith(SwarmLab.class)
class SwarmNamesTest {
  @TempDir Path home;

  @Test
  void overlayNamesAreWhatTheResolverAnswersAndGpusAreCountedAcrossNodes() {
    TestStack stack =
        SwarmStacks.deployed(
            SwarmStacks.of(
                home,
                """
                services:
                  web:
                    image: lab/app:1
                    networks: {mesh: {aliases: [shop]}}
                    deploy: {mode: global}
                  pool:
                    image: lab/app:1
                    networks: [mesh]
                    deploy: {replicas: 2, endpoint_mode: dnsrr}
                  model:
                    image: lab/app:1
                    networks: [mesh]
                    deploy: {resources: {reservations: {generic_resources: [{discrete_resource_spec: {kind: NVIDIA-GPU, value: 1}}]}}}
                networks: {mesh: {attachable: true}}
                """));
    try (Fleet fleet = stack.fleet()) {
      stack.sh(
          """
          nodes=$(docker node ls -q | wc -l)
          until [ $(docker stack ps $P --format '{{.CurrentState}}' | grep -c Running) = $((nodes + 3)) ]; do sleep 0.5; done
          docker run -d --name $P-guest --network ${P}_mesh --network-alias guest lab/app:1
          """);
      // The nodes tell each other of their tasks by gossip, which takes a moment.
      Instant deadline = Instant.now().plusSeconds(90);
      List<ProbeResult> results;
      do {
        results =
            fleet.survey().probe(new NetworkNames.Client("h1", stack.name + "-guest"), List.of());
      } while (results.stream().anyMatch(result -> result.outcome() != ProbeResult.Outcome.MATCHES)
          && Instant.now().isBefore(deadline));
      assertThat(results)
          .allSatisfy(result ->
              assertThat(result.outcome()).as("%s", result).isEqualTo(ProbeResult.Outcome.MATCHES));
      assertThat(results)
          .extracting(ProbeResult::name)
          .contains(
              "web",
              "shop",
              stack.name + "_web",
              "tasks.web",
              "tasks.shop",
              "pool",
              "tasks.pool",
              "guest");
      assertThat(NamesTest.row(fleet, stack.name + "_mesh", "shop").type())
          .isEqualTo(NameRow.Type.VIRTUAL_IP);
      assertThat(NamesTest.row(fleet, stack.name + "_mesh", "pool"))
          .satisfies(pool -> {
            assertThat(pool.type()).isEqualTo(NameRow.Type.DNSRR);
            assertThat(pool.holders()).hasSize(2);
            assertThat(pool.promisedTo()).containsExactly(stack.name + "/pool");
          });
      assertThat(stack.status().findings())
          .extracting(Finding::kind)
          .doesNotContain(Kind.DNS, Kind.GPU);

      GpuMap worker = fleet.survey().gpus(Set.of(), false).maps().getLast();
      assertThat(worker.host()).isEqualTo("h2");
      assertThat(worker.devices())
          .hasSize(2)
          .flatMap(GpuMap.Device::holders)
          .extracting(GpuMap.Holder::owner)
          .containsExactly(stack.name + "/model");

      stack.edit("value: 1", "value: 3").edit("[shop]", "[shop, store]");
      assertThat(stack.status().findings())
          .extracting(Finding::message)
          .contains(
              "A task holds 1 GPU, but the file reserves 3 GPUs.",
              "It asks for 3 of NVIDIA-GPU for each task, and no node has more than 2.",
              "Nothing answers to store on network " + stack.name + "_mesh.");
    } finally {
      stack.sh("docker rm -fv $P-guest"); // the rest goes with the swarm
    }
  }
}
