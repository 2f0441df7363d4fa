package dev.driftline.app.ui.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.ManualExecutor;
import dev.driftline.app.ui.state.ScriptedFleet;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SyncViewModelTest {
  private static final SyncRequest SHOP =
      new SyncRequest(new StackId("shop", "atlas"), Set.of("web"), false, Set.of());

  private final ScriptedFleet scripted = new ScriptedFleet();
  private final ManualExecutor background = new ManualExecutor();
  private final FleetViewModel fleet =
      new FleetViewModel(scripted.opener(), new Threads(Runnable::run, Runnable::run));
  private final SyncViewModel model =
      new SyncViewModel(fleet, new Threads(background, Runnable::run));

  @BeforeEach
  void review() {
    fleet.refresh();
    model.plan(SHOP);
    background.runAll();
  }

  @Test
  void nothingRunsUntilConfirmedAndThenOnlyTheShownPlanOnce() {
    Plan shown = phase(SyncPhase.Review.class).plan();
    assertThat(SyncViewModel.totals(shown)).isEqualTo("1 create, 1 recreate");
    assertThat(scripted.applied).isEmpty();
    model.confirm();
    model.confirm();
    background.runAll();
    assertThat(scripted.applied).containsExactly(shown);
    assertThat(phase(SyncPhase.Ended.class).succeeded()).isTrue();
  }

  @Test
  void anOptionPlansAgainAndTheOldPlanCannotBeConfirmed() {
    model.choose(PlanChoice.PRUNE, true);
    model.choose(PlanChoice.PULL, true);
    assertThat(model.canConfirm()).isFalse();
    background.runNewest();
    background.runOldest();
    assertThat(phase(SyncPhase.Review.class).plan().options())
        .isEqualTo(PlanOptions.of(Flag.PRUNE, Flag.PULL).forServices(Set.of("web")));
  }

  @Test
  void aRunningSyncCanBeCancelledButNotDismissedOrReplaced() {
    scripted.sync = listener -> !listener.cancelled();
    model.confirm();
    model.dismiss();
    model.plan(SHOP);
    phase(SyncPhase.Running.class).run().cancel();
    background.runAll();
    assertThat(phase(SyncPhase.Ended.class).succeeded()).isFalse();
    assertThat(fleet.pinned().getValue()).isFalse();
  }

  @Test
  void aSyncThatBreaksOffLeavesNoStepRunning() {
    scripted.sync =
        listener -> {
          listener.step(0, StepState.RUNNING, "stopping");
          throw new DriftlineException("The host went away.");
        };
    model.confirm();
    background.runAll();
    SyncPhase.Ended ended = phase(SyncPhase.Ended.class);
    assertThat(ended.message()).isEqualTo("The host went away.");
    assertThat(ended.run().steps())
        .extracting(step -> step.state().getValue())
        .containsExactly(StepState.FAILED, StepState.SKIPPED);
  }

  @Test
  void aRecordedFleetShowsPlansAndAppliesNone() {
    scripted.recorded = true;
    model.confirm();
    background.runAll();
    assertThat(phase(SyncPhase.Review.class).plan().operations()).hasSize(2);
    assertThat(scripted.applied).isEmpty();
  }

  @Test
  void anUnknownStackHasNoPlan() {
    model.plan(new SyncRequest(new StackId("proxy", "cedar"), Set.of(), false, Set.of()));
    background.runAll();
    assertThat(phase(SyncPhase.NoPlan.class).why()).isEqualTo("The host could not be read.");
  }

  @Test
  void anotherWorkspaceClosesThePlan() {
    fleet.switchTo(new ScriptedFleet().opener());
    assertThat(model.phase().getValue()).isEmpty();
  }

  private <T extends SyncPhase> T phase(Class<T> type) {
    return type.cast(model.phase().getValue().orElseThrow());
  }
}
