package dev.driftline.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.adopt.AdoptRequest;
import dev.driftline.adopt.Adoption;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.Scope;
import dev.driftline.keep.Difference;
import dev.driftline.lab.EngineTest;
import dev.driftline.live.Container;
import dev.driftline.model.Desk;
import dev.driftline.report.FieldComparison;
import dev.driftline.report.Kind;
import dev.driftline.report.StackReport;
import dev.driftline.report.SyncState;
import dev.driftline.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compose deploys the sample services. What is adopted from the engine must compare in sync. */
@EngineTest
class AdoptRoundTripTest {
  @TempDir Path home;

  static Stream<List<Sample>> services() {
    return Stream.of(true, false)
        .flatMap(starts ->
            Sample.deal(Sample.ALL.stream().filter(sample -> sample.starts() == starts).toList())
                .stream());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("services")
  void anAdoptedProjectIsInSyncWithNoRestart(List<Sample> samples) throws IOException {
    try (Bench bench =
        new Bench(home.resolve("original"))
            .withPeers(samples.stream().map(Sample::template).toList().toString())) {
      boolean starts = samples.getFirst().starts();
      bench.declare(Sample.parts(samples, 0));
      bench.sh(starts ? "docker-compose up -d" : "docker-compose create");
      Container before = bench.siblings().of("a").getFirst();
      Desk desk = bench.lab.desk(home);
      Path file =
          Files.writeString(
              home.resolve("driftline.yaml"),
              "version: 1\nhosts: {h1: '" + bench.lab.url(Bench.HOST) + "'}\n");

      Adoption adoption;
      try (Fleet fleet = Fleets.live(Workspaces.read(file, desk), desk)) {
        adoption = fleet.draftAdoption(new AdoptRequest(Bench.HOST, bench.project, null, null));
      }
      adoption.write(desk);

      try (Fleet fleet = Fleets.live(Workspaces.read(file, desk), desk)) {
        StackReport report = fleet.read(Scope.of(adoption.stack())).stacks().getFirst();
        assertThat(
                report.findings().stream()
                    .filter(
                        finding -> finding.isDrift() && (starts || finding.kind() != Kind.STOPPED)))
            .as(adoption.draft().compose())
            .isEmpty();
        assertThat(report.sync()).isEqualTo(starts ? SyncState.IN_SYNC : SyncState.DRIFTED);
        assertThat(Difference.in(report)).as("hidden by ignore").isEmpty();
        assertThat(
                report.services().stream()
                    .flatMap(service -> service.fields().stream())
                    .filter(field ->
                        field.desired() == null
                            && field.verdict() == FieldComparison.Verdict.NOT_COMPARED))
            .as("taken for a default")
            .isEmpty();
      }
      Container after = bench.siblings().of("a").getFirst();
      assertThat(after.id() + after.started()).isEqualTo(before.id() + before.started());
      assertThat(bench.lab.sh(Bench.HOST, adoption.folder(), "docker-compose config --services"))
          .contains("a");
    }
  }
}
