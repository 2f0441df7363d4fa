package dev.driftline.mode.compose.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertAll;

import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.StackSource;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import dev.driftline.mode.compose.apply.ComposeHashes;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Driftline against real Compose, on services that are dealt at random from the samples. Run it
 * with {@code -Dseed=N} for another deal.
 */
@EngineTest
class DifferentialTest {
  /** Much of a sync is waiting, so several run at once. */
  private static final int AT_ONCE = 4;

  @TempDir Path folder;

  @Test
  void servicesThatStart() throws Exception {
    List<Future<?>> runs = new ArrayList<>();
    try (ExecutorService pool = Executors.newFixedThreadPool(AT_ONCE)) {
      for (List<Sample> samples :
          Sample.deal(
              Sample.ALL.stream().filter(Sample::starts).filter(Sample::composeSends).toList())) {
        runs.add(pool.submit(() -> deployChangeAndSync(samples)));
      }
    }
    assertAll(runs.stream().map(run -> run::get));
  }

  static List<List<Sample>> unstartable() {
    return Sample.deal(Sample.ALL.stream().filter(sample -> !sample.starts()).toList());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("unstartable")
  void servicesThatAreOnlyCreated(List<Sample> samples) {
    try (ComparisonFixture fixture = new ComparisonFixture(folder)) {
      DesiredStack stack = fixture.declare(Sample.parts(samples, 0));
      fixture.sh("docker-compose create");
      Container composes = fixture.siblings().of("a").getFirst();
      assertThat(ComparisonFixture.drift(fixture.compare(stack, composes))).isEmpty();

      DesiredService service = ComparisonFixture.subject(stack);
      ContainerRequest request = service.requests().create(1, fixture.siblings());
      request
          .body()
          .withObjectProperty("Labels")
          .put(
              ComposeLabels.CONFIG_HASH,
              new ComposeHashes(fixture.lab.computer(folder))
                  .of(stack.project(), service, fixture.siblings()))
          .setAll(Json.object(ComposeHashes.imageLabels(fixture.engine, service, request.body())));
      Container ours = fixture.create(request, service.files());
      assertThat(Inspection.of(ours)).isEqualTo(Inspection.of(composes));
      assertThat(ours.label(ComposeLabels.CONFIG_HASH))
          .isEqualTo(composes.label(ComposeLabels.CONFIG_HASH));
    }
  }

  @Test
  void aSyncKeepsTheContentOfAnIgnoredConfig() {
    try (ComparisonFixture fixture = new ComparisonFixture(folder);
        Fleet fleet = fleet(fixture, "a.configs")) {
      fixture.declare(List.of("configs: [{source: two, target: /c}]"));
      fixture.sh("docker-compose up -d");
      fixture.declare(List.of("configs: [{source: one, target: /c}], environment: [K=new]"));

      sync(fleet, "the variable");

      assertThat(fixture.sh("docker-compose exec -T a sh -c 'echo $K; cat /c'"))
          .isEqualTo("new\nsecond");
    }
  }

  private void deployChangeAndSync(List<Sample> samples) {
    try (ComparisonFixture fixture =
            new ComparisonFixture(folder)
                .withPeers(samples.stream().map(Sample::template).toList().toString());
        Fleet fleet = fleet(fixture)) {
      DesiredStack stack = fixture.declare(Sample.parts(samples, 0));
      fixture.sh("docker-compose up -d");
      assertThat(drift(fleet)).as("after Compose deployed %s", samples).isEmpty();
      List<String> composes = Inspection.of(fixture, stack);

      fixture.sh("docker-compose stop -t 0");
      assertThat(
              ComparisonFixture.drift(
                  fixture.compare(stack, fixture.siblings().of("a").getFirst())))
          .as("stopped %s", samples)
          .isEmpty();

      fixture.sh("docker-compose down -v -t 0");
      sync(fleet, samples);
      assertThat(Inspection.of(fixture, stack))
          .as("%s", samples)
          .containsExactlyInAnyOrderElementsOf(composes);
      assertComposeIsIdle(fixture, samples);

      for (int changed = 1; changed <= samples.size(); changed++) {
        Sample sample = samples.get(changed - 1);
        fixture.declare(Sample.parts(samples, changed));
        assertThat(drift(fleet))
            .as("%s of %s", sample, samples)
            .containsExactly("a " + sample.field());
        sync(fleet, sample);
      }
    }
  }

  private static void assertComposeIsIdle(ComparisonFixture fixture, List<Sample> samples) {
    assertThat(fixture.sh("docker-compose --progress plain up -d --dry-run 2>&1"))
        .as("Compose's dry run of %s", samples)
        .contains("Running")
        .doesNotContainPattern("(?i)creat|remov|start|stop");
  }

  private Fleet fleet(ComparisonFixture fixture, String... ignored) {
    StackConfig stack =
        new StackConfig(
            new StackId(fixture.project, ComparisonFixture.HOST),
            fixture.project,
            StackConfig.ModeName.COMPOSE,
            fixture.folder,
            List.of(),
            null,
            Map.of(),
            List.of(),
            null,
            List.of(ignored),
            List.of(),
            Map.of(),
            Set.of(),
            StackConfig.OnFailure.REVERT,
            StackConfig.BackupRules.DEFAULT,
            Map.of(),
            false,
            false,
            StackSource.folder(fixture.folder, fixture.folder),
            new Origin(fixture.folder, 0));
    HostAddress address = new HostAddress.Url(fixture.lab.url(ComparisonFixture.HOST), null);
    Map<String, String> environment =
        new HashMap<>(fixture.lab.computer(fixture.folder).environment());
    environment.put("DRIFTLINE_SETTLE_SECONDS", "0");
    return Fleets.live(
        new Workspace(null, Map.of(ComparisonFixture.HOST, address), List.of(stack), List.of()),
        new Computer(environment, fixture.folder, fixture.folder));
  }

  private static Scope scope(Fleet fleet) {
    return Scope.of(fleet.workspace().stacks().getFirst().id());
  }

  private static List<String> drift(Fleet fleet) {
    StackReport report = fleet.read(scope(fleet)).stacks().getFirst();
    assertThat(report.sync())
        .as("%s", report.findings())
        .isIn(SyncState.IN_SYNC, SyncState.DRIFTED);
    return report.findings().stream()
        .filter(Finding::isDrift)
        // A network that a change calls for is also missing from the stack, under the same name.
        .map(finding ->
            Objects.toString(finding.service(), "a")
                + " "
                + Objects.toString(finding.field(), finding.message()))
        .distinct()
        .toList();
  }

  private static void sync(Fleet fleet, Object what) {
    PlanOptions acceptingMounts = PlanOptions.of(Flag.ACCEPT_MOUNT_CHANGES);
    SyncOutcome outcome =
        fleet.apply(fleet.plan(scope(fleet), acceptingMounts).getFirst(), new Unattended());
    assertThat(outcome.succeeded())
        .as("sync of %s: %s %s", what, outcome.message(), outcome.after().findings())
        .isTrue();
    assertThat(outcome.after().sync())
        .as("after the sync of %s", what)
        .isEqualTo(SyncState.IN_SYNC);
  }

  private static final class Unattended implements SyncListener {
    @Override
    public void step(int step, StepState state, String detail) {}

    @Override
    public void output(int step, String line) {}

    @Override
    public boolean confirmRevert(String question) {
      return true;
    }

    @Override
    public boolean cancelled() {
      return false;
    }
  }
}
