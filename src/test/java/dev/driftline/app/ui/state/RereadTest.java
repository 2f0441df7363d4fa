package dev.driftline.app.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RereadTest {
  private static final Scope ATLAS = new Scope(Set.of(), Set.of("atlas"), Set.of());

  private final ScriptedFleet fleet = new ScriptedFleet();
  private final ManualExecutor executor = new ManualExecutor();
  private final FleetViewModel model =
      new FleetViewModel(fleet.opener(), new Threads(executor, Runnable::run));

  @BeforeEach
  void open() {
    model.refresh();
    executor.runAll();
    fleet.read.clear();
  }

  @Test
  void aBurstDuringAReadMakesOneMoreOfThatHostAlone() {
    IntStream.range(0, 50).forEach(_ -> model.reread("atlas"));
    executor.runAll();

    assertThat(fleet.read).containsExactly(ATLAS, ATLAS);
  }

  @Test
  void aWholeReadAskedForAmongEventsStaysWhole() {
    model.catchUp("atlas");
    model.reread("atlas");
    model.catchUp("atlas");
    executor.runAll();

    assertThat(fleet.caughtUp).containsExactly("atlas");
    assertThat(fleet.read).containsExactly(ATLAS);
  }

  @Test
  void aSlowRefreshDoesNotUndoANewerReadOfOneHost() {
    Report old = fleet.report;
    model.refresh();
    executor.runOldest();
    fleet.report =
        new Report(old.hosts(), List.of(Reports.stack("shop", "atlas", SyncState.IN_SYNC)));
    model.retry("atlas");
    executor.runNewest();
    fleet.report = old;
    executor.runAll();

    assertThat(model.stacks())
        .map(StackReport::sync)
        .containsExactly(SyncState.IN_SYNC, SyncState.IN_SYNC, SyncState.UNKNOWN);
  }

  @Test
  void aNoteOnOtherHostsOutlivesAReadOfItsOwn() {
    Finding note =
        Finding.note(Kind.IMAGE, "It runs as different images")
            .forService("web")
            .onField("image.hosts", null, null);
    model.update(Reports.shop().plus(List.of(note)));

    model.reread("atlas");
    executor.runAll();

    assertThat(model.stacks().getFirst().findings()).containsExactly(note);
  }

  @Test
  void aHostIsNotReadUnderItsOwnSync() {
    model.pin(Set.of("atlas"));
    model.reread("atlas");
    model.reread("birch");
    executor.runAll();

    assertThat(fleet.read).flatMap(Scope::hosts).containsExactly("birch");
  }
}
