package dev.driftline.mode.compose.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.adopt.AdoptRequest;
import dev.driftline.feature.adopt.Adoption;
import dev.driftline.feature.keep.Difference;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.EngineTest;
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
    try (ComparisonFixture fixture =
        new ComparisonFixture(home.resolve("original"))
            .withPeers(samples.stream().map(Sample::template).toList().toString())) {
      boolean starts = samples.getFirst().starts();
      fixture.declare(Sample.parts(samples, 0));
      fixture.sh(starts ? "docker-compose up -d" : "docker-compose create");
      Container before = fixture.siblings().of("a").getFirst();
      Computer computer = fixture.lab.computer(home);
      Path file =
          Files.writeString(
              home.resolve("driftline.yaml"),
              "version: 1\nhosts: {h1: '" + fixture.lab.url(ComparisonFixture.HOST) + "'}\n");

      Adoption adoption;
      try (Fleet fleet = Fleets.live(Workspaces.read(file, computer), computer)) {
        adoption =
            fleet.draftAdoption(
                new AdoptRequest(ComparisonFixture.HOST, fixture.project, null, null));
      }
      adoption.write(computer);

      try (Fleet fleet = Fleets.live(Workspaces.read(file, computer), computer)) {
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
      Container after = fixture.siblings().of("a").getFirst();
      assertThat(after.id() + after.started()).isEqualTo(before.id() + before.started());
      assertThat(
              fixture.lab.sh(
                  ComparisonFixture.HOST, adoption.folder(), "docker-compose config --services"))
          .contains("a");
    }
  }
}
