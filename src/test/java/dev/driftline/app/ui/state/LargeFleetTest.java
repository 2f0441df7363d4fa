package dev.driftline.app.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What keeps the window's work in proportion to what has changed. */
class LargeFleetTest {
  private final ScriptedFleet fleet = new ScriptedFleet();
  private final ManualExecutor window = new ManualExecutor();
  private final FleetViewModel model =
      new FleetViewModel(fleet.opener(), new Threads(Runnable::run, window));
  private final List<Integer> shown = new ArrayList<>();

  @BeforeEach
  void read() {
    fleet.report = Reports.manyHosts(50, SyncState.IN_SYNC);
    model.verdicts().subscribe((_, stacks) -> shown.add(stacks.size()));
    refresh();
  }

  @Test
  void answersThatComeAtOnceShowAFewHostsAtATime() {
    assertThat(shown).containsExactly(200, 400, 600, 800, 1000);
    assertThat(model.reading().getValue()).isFalse();
  }

  @Test
  void aRefreshReplacesOnlyTheStacksThatChanged() {
    List<StackReport> before = model.stacks();
    fleet.report = Reports.manyHosts(50, SyncState.IN_SYNC);
    refresh();
    assertThat(model.stacks()).isSameAs(before);

    fleet.report = Reports.manyHosts(50, SyncState.DRIFTED);
    refresh();
    assertThat(model.stacks().getFirst().sync()).isEqualTo(SyncState.DRIFTED);
    assertThat(Same.elements(model.stacks().subList(1, 1000), before.subList(1, 1000))).isTrue();
  }

  @Test
  void closingDropsTheAnswersThatHaveYetToShow() {
    model.close();
    model.refresh();
    while (model.stacks().isEmpty()) {
      window.runOldest();
    }
    assertThat(model.reading().getValue()).isTrue();
    model.close();
    window.runAll();
    assertThat(model.hosts().getValue()).isEmpty();
    refresh();
    assertThat(model.stacks()).hasSize(1000);
  }

  private void refresh() {
    model.refresh();
    window.runAll();
  }
}
