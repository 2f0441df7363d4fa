package dev.driftline.app.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetViewModelTest {
  private final ScriptedFleet fleet = new ScriptedFleet();
  private final ManualExecutor executor = new ManualExecutor();
  private final Threads immediately = new Threads(Runnable::run, Runnable::run);

  @Test
  void eachHostAppearsAsItAnswers() {
    assertThat(stacksShown(immediately)).containsExactly(0, 1, 2, 3);
  }

  @Test
  void answersThatPileUpAreShownAtOnce() {
    assertThat(stacksShown(new Threads(Runnable::run, executor))).containsExactly(0, 3);
  }

  private List<Integer> stacksShown(Threads threads) {
    FleetViewModel model = new FleetViewModel(fleet.opener(), threads);
    List<Integer> shown = new ArrayList<>();
    model.hosts().subscribe((before, after) -> shown.add(model.stacks().size()));
    model.refresh();
    executor.runAll();
    return shown;
  }

  @Test
  void hostsAreListedWhileTheirReadIsHeldBack() throws InterruptedException {
    FleetViewModel model = new FleetViewModel(fleet.opener(), new Threads(executor, Runnable::run));
    CompletableFuture<Boolean> go = new CompletableFuture<>();
    model.refreshAfter(go);
    executor.runOldest();
    Thread reader = Thread.ofPlatform().daemon().start(executor::runAll);
    while (reader.isAlive() && reader.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    assertThat(model.hosts().getValue()).isNotEmpty().allMatch(HostState::reading);
    assertThat(model.stacks()).isEmpty();

    go.complete(true);
    reader.join();
    assertThat(model.stacks()).hasSize(3);
  }

  @Test
  void oldRowsStayDuringARefresh() {
    FleetViewModel model = new FleetViewModel(fleet.opener(), new Threads(executor, Runnable::run));
    model.refresh();
    executor.runAll();
    model.refresh();
    executor.runOldest();
    assertThat(model.hosts().getValue()).allMatch(HostState::reading);
    assertThat(model.stacks()).hasSize(3);
  }

  @Test
  void aLateAnswerDoesNotOverwriteANewerOne() {
    FleetViewModel model = new FleetViewModel(fleet.opener(), new Threads(executor, Runnable::run));
    model.refresh();
    executor.runOldest();
    model.refresh();
    executor.runNewest();
    executor.runNewest();
    fleet.report = new Report(fleet.report.hosts(), List.of());
    executor.runAll();
    assertThat(model.stacks()).hasSize(3);
  }

  @Test
  void aBrokenWorkspaceShowsItsLineAndNoVerdictsUntilItIsMended(@TempDir Path home)
      throws IOException {
    Path file = Files.writeString(home.resolve("driftline.yaml"), "version: 1\nhots: {}\n");
    Computer computer = new Computer(Map.of("DRIFTLINE_HOME", home.toString()), home, home);
    FleetViewModel model =
        new FleetViewModel(
            current -> {
              Workspaces.read(file, computer);
              return fleet;
            },
            immediately);
    model.refresh();
    assertThat(Situation.of(model).getValue()).isEqualTo(Situation.BROKEN);
    assertThat(model.failure().getValue()).hasMessageStartingWith("driftline.yaml:2:");
    assertThat(model.hosts().getValue()).isEmpty();

    Files.writeString(file, "version: 1\nhosts: {}\n");
    model.refresh();
    assertThat(Situation.of(model).getValue()).isEqualTo(Situation.WORKSPACE);
  }

  @Test
  void anUnforeseenFailureEndsTheWaitWithoutQuotingItsMessage() {
    FleetViewModel model =
        new FleetViewModel(
            current -> {
              throw new IllegalStateException("hunter2");
            },
            immediately);
    model.refresh();
    assertThat(model.reading().getValue()).isFalse();
    assertThat(model.failure().getValue())
        .hasMessageContaining("IllegalStateException")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void aFleetIsNeitherSwappedNorClosedUnderASync() {
    ScriptedFleet edited = new ScriptedFleet();
    FleetViewModel model =
        new FleetViewModel(
            current -> current == null ? fleet : edited, new Threads(executor, Runnable::run));
    model.refresh();
    executor.runAll();
    model.refresh();
    model.pin();
    model.switchTo(edited.opener());
    executor.runAll();
    assertThat(model.fleet().getValue()).isSameAs(fleet);
    assertThat(fleet.closed).isFalse();

    model.unpin();
    model.refresh();
    executor.runAll();
    assertThat(model.fleet().getValue()).isSameAs(edited);
    assertThat(fleet.closed).isTrue();
  }

  @Test
  void theSelectionFallsBackToTheParentOfWhatIsGone() {
    FleetViewModel model = new FleetViewModel(fleet.opener(), immediately);
    Selection selection = new Selection(model);
    model.refresh();
    selection.path().set(List.of("atlas", "shop", "old", "old-1"));
    assertThat(selection.subject().getValue()).map(Subject::name).contains("old-1");
    model.update(Reports.stack("shop", "atlas", SyncState.IN_SYNC));
    assertThat(selection.subject().getValue()).map(Subject::name).contains("shop");
  }

  @Test
  void twoServicesOfOneNameHaveRowsOfTheirOwn() {
    StackReport stack =
        Reports.stack(
            "shop",
            "atlas",
            SyncState.IN_SYNC,
            Reports.service("web", SyncState.IN_SYNC),
            Reports.service("web", SyncState.UNMANAGED));
    assertThat(new Subject.OfStack(stack).withDescendants().map(Subject::path))
        .hasSize(5)
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest(name = "{0} s")
  @CsvSource({"0, just now", "42, 42 s ago", "61, 1 min ago", "7300, 2 h ago", "86400, 1 day ago"})
  void age(long seconds, String words) {
    assertThat(Words.ago(Duration.ofSeconds(seconds))).isEqualTo(words);
  }
}
