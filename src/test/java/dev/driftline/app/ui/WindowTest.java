package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.Reports;
import dev.driftline.app.ui.state.ScriptedFleet;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.SyncState;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The window's own behaviour, on a fleet that answers as each test needs. */
class WindowTest {
  private final ScriptedFleet fleet = new ScriptedFleet();
  private final CompletableFuture<Boolean> syncEnds = new CompletableFuture<>();
  @TempDir Path home;
  private Driver window;

  @BeforeEach
  void open() {
    window = new Driver(fleet.opener(), Driver.bareComputer(home));
  }

  @AfterEach
  void close() {
    syncEnds.complete(false);
    window.close();
  }

  @Test
  void aSecretIsMaskedUntilAskedForAndAgainAfterLeaving() {
    window.select("atlas", "shop", "web");
    window.sees("#detail", "environment.DB_PASSWORD");
    assertThat(window.text(".root"))
        .contains("(secret)", "compose.yaml:12", "1 field matches")
        .doesNotContain("horse");
    window.click("Reveal");
    window.sees("#detail", "old-horse");
    window.select("atlas", "shop", "db");
    window.select("atlas", "shop", "web");
    assertThat(window.text(".root")).doesNotContain("horse");
  }

  @Test
  void theTreesColumnsFillAWideWindow() {
    try (Driver wide =
        new Driver(fleet.opener(), Driver.bareComputer(home.resolve("wide")), 1920, 720)) {
      wide.until(
          "the columns fill the tree",
          () ->
              wide.tree().getColumns().stream().mapToDouble(column -> column.getWidth()).sum()
                  > wide.tree().getWidth() - 30);
      assertThat(wide.tree().getColumns().getFirst().getWidth()).isGreaterThan(300);
    }
  }

  @Test
  void anUnreachableHostSaysWhyAndCanBeRetried() {
    window.sees(".sidebar", "Connection refused.");
    fleet.report =
        new Report(
            List.of(Reports.host("cedar", null)),
            List.of(Reports.stack("proxy", "cedar", SyncState.IN_SYNC)));
    window.click("Retry");
    window.seesRow("In sync", "cedar", "proxy");
  }

  @Test
  void theKeyboardFindsAServiceAndOpensItsPlanButAppliesNothing() {
    window.select("birch");
    window.robot.write("/").write("web").type(KeyCode.ENTER, KeyCode.END);
    window.sees("#detail", "environment.MODE");
    window.robot.push(KeyCode.SHORTCUT, KeyCode.S);
    window.sees("#plan", "Apply 2 steps");
    window.robot.type(KeyCode.ENTER, KeyCode.SPACE, KeyCode.ESCAPE);
    window.until(
        "the plan closes", () -> window.shell.models().sync().phase().getValue().isEmpty());
    assertThat(fleet.applied).isEmpty();
  }

  @Test
  void whenNothingMatchesTheFiltersCanBeCleared() {
    window.click("#filter-degraded");
    window.sees("#tree", "Nothing matches");
    window.click("Clear filters");
    window.seesRow("Drifted", "atlas", "shop");
  }

  @Test
  void aRefreshKeepsSelectionExpansionAndScroll() {
    fleet.report = manyStacks(10);
    window.click("#refresh");
    window.seesRow("In sync", "atlas", "s10");
    window.robot.interact(() -> window.tree().scrollTo(20));
    window.select("atlas", "s33");
    window.robot.type(KeyCode.RIGHT);
    window.seesRow("In sync", "atlas", "s33", "web");
    String top = Driver.onWindow(this::topRow);

    fleet.report = manyStacks(0);
    window.click("#refresh");
    window.until("ten stacks appear above", () -> window.tree().getExpandedItemCount() == 72);
    window.seesRow("In sync", "atlas", "s33", "web");
    assertThat(Driver.onWindow(this::topRow)).isEqualTo(top).isEqualTo("s29");
    assertThat(
            Driver.onWindow(() ->
                ((Subject) window.tree().getSelectionModel().getSelectedItem().getValue()).name()))
        .isEqualTo("s33");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"Go back to the old container, true", "Leave it as it is, false"})
  void theRevertQuestionWaitsForTheOperator(String button, boolean reverts) {
    AtomicReference<Boolean> answer = new AtomicReference<>();
    startSync(listener -> {
      answer.set(listener.confirmRevert("web-1 failed. Go back?"));
      return false;
    });
    window.sees("#plan", "web-1 failed. Go back?");
    window.click(button);
    window.sees("#outcome", "web-1 did not become healthy.");
    assertThat(answer).hasValue(reverts);
  }

  @ParameterizedTest(name = "succeeds: {0}")
  @ValueSource(booleans = {true, false})
  void closingMidSyncAsksAndWaitsAndStaysOpenOnAFailure(boolean succeeds) {
    startSync(listener -> {
      listener.step(0, StepState.RUNNING, "waiting for health");
      return syncEnds.join();
    });
    window.sees("#plan", "waiting for health");
    window.askToClose();
    window.click("Close when it ends");
    window.until(
        "the question is gone",
        () -> window.stage.isShowing() && window.stage.getScene().lookup(".prompt") == null);
    syncEnds.complete(succeeds);
    window.until("the sync ends", () -> window.shell.models().sync().running().isEmpty());
    assertThat(Driver.onWindow(window.stage::isShowing)).isEqualTo(!succeeds);
  }

  @Test
  void aSyncThatWaitsForALockSaysWhoseItIs() {
    CompletableFuture<Boolean> lockIsFree = new CompletableFuture<>();
    startSync(listener -> {
      listener.waiting("shop is locked by ann on laptop");
      lockIsFree.join();
      listener.waiting("");
      return syncEnds.join();
    });
    window.sees("#plan", "shop is locked by ann on laptop");
    lockIsFree.complete(true);
    window.until(
        "the wait ends",
        () ->
            window
                .shell
                .models()
                .sync()
                .running()
                .orElseThrow()
                .run()
                .obstacle()
                .getValue()
                .isEmpty());
    assertThat(window.text("#plan")).doesNotContain("lock");
  }

  private void startSync(Function<SyncListener, Boolean> script) {
    fleet.sync = script;
    window.select("atlas", "shop");
    window.click("#sync");
    window.click("#apply");
  }

  private String topRow() {
    int index =
        ((VirtualFlow<?>) window.tree().lookup(".virtual-flow")).getFirstVisibleCell().getIndex();
    return ((Subject) window.tree().getTreeItem(index).getValue()).name();
  }

  private static Report manyStacks(int first) {
    return new Report(
        List.of(Reports.host("atlas", null)),
        IntStream.range(first, 70)
            .mapToObj(n ->
                Reports.stack(
                    "s" + n, "atlas", SyncState.IN_SYNC, Reports.service("web", SyncState.IN_SYNC)))
            .toList());
  }
}
