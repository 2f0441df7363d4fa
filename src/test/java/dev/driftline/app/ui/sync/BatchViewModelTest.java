package dev.driftline.app.ui.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Reports;
import dev.driftline.app.ui.state.ScriptedFleet;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.BatchEntry.State;
import dev.driftline.base.StackId;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.SyncState;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BatchViewModelTest {
  private final ScriptedFleet fleet = new ScriptedFleet();
  private final Object windowThread = new Object();
  private final Threads threads =
      new Threads(
          Runnable::run,
          task -> {
            synchronized (windowThread) {
              task.run();
            }
          });
  private final FleetViewModel model = new FleetViewModel(fleet.opener(), threads);
  private final BatchViewModel batch =
      new BatchViewModel(model, new SyncViewModel(model, threads), threads);

  @BeforeEach
  void plan() {
    fleet.report =
        new Report(
            List.of(Reports.host("atlas", null), Reports.host("birch", null)),
            List.of(
                Reports.stack("shop", "birch", SyncState.DRIFTED),
                Reports.stack("shop", "atlas", SyncState.DRIFTED),
                Reports.stack("wiki", "atlas", SyncState.DRIFTED),
                Reports.stack("wiki", "birch", SyncState.DRIFTED)));
    model.refresh();
    batch.plan(
        Set.of(
            new StackId("shop", "atlas"),
            new StackId("shop", "birch"),
            new StackId("wiki", "atlas")));
  }

  @Test
  void runsOnlyTheChosenOnceConfirmed() {
    assertThat(fleet.applied).isEmpty();

    batch.confirm();

    assertThat(fleet.applied)
        .map(plan -> plan.stack().toString())
        .containsExactlyInAnyOrder("shop on atlas", "wiki on atlas", "shop on birch")
        .containsSubsequence("shop on atlas", "shop on birch");
    assertThat(batch.summary().getValue()).isEqualTo("Finished: 3 stacks synced.");
  }

  @Test
  void aStackThatFailsOnItsFirstHostSparesTheOthers() {
    batch.plan(Set.of(new StackId("shop", "atlas"), new StackId("shop", "birch")));
    fleet.sync =
        listener -> {
          listener.step(0, StepState.FAILED, "");
          return false;
        };

    batch.confirm();

    assertThat(batch.entries().getValue())
        .map(BatchEntry::state)
        .containsExactly(State.FAILED, State.SKIPPED);
    assertThat(fleet.applied).hasSize(1);
  }

  @Test
  void aCancelReachesTheRunningSyncAndSkipsTheRestEvenIfThatOneFinishes() {
    batch.plan(Set.of(new StackId("shop", "atlas"), new StackId("shop", "birch")));
    fleet.sync =
        listener -> {
          batch.cancel();
          return listener.cancelled();
        };

    batch.confirm();

    assertThat(batch.entries().getValue())
        .map(BatchEntry::state)
        .containsExactly(State.DONE, State.SKIPPED);
  }

  @Test
  void aStackThatCannotBeReadHoldsBackTheWholeBatch() {
    fleet.report = Reports.fleet();
    batch.plan(Set.of(new StackId("proxy", "birch"), new StackId("proxy", "cedar")));

    batch.confirm();

    assertThat(fleet.applied).isEmpty();
    assertThat(batch.summary().getValue()).startsWith("1 stack cannot be synced");
  }
}
