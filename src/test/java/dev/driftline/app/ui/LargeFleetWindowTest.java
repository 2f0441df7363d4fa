package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.Reports;
import dev.driftline.app.ui.state.ScriptedFleet;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.SyncState;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableView;
import javafx.scene.control.TreeItem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeFleetWindowTest {
  private final ScriptedFleet fleet = new ScriptedFleet();
  private Driver window;

  @BeforeEach
  void open(@TempDir Path home) {
    fleet.report = Reports.manyHosts(100, SyncState.IN_SYNC);
    window = new Driver(fleet.opener(), Driver.bareComputer(home));
  }

  @AfterEach
  void close() {
    window.close();
  }

  @Test
  void aRefreshTouchesOnlyWhatChangedAndClosedRowsOpenOnDemand() {
    List<Object> touched = new CopyOnWriteArrayList<>();
    window.robot.interact(() ->
        window
            .tree()
            .getRoot()
            .addEventHandler(
                TreeItem.treeNotificationEvent(),
                event -> {
                  if (!(event.getTreeItem().getValue() instanceof Subject.OfHost)) {
                    touched.add(event.getTreeItem().getValue());
                  }
                }));
    refresh(SyncState.IN_SYNC);
    assertThat(touched).isEmpty();
    refresh(SyncState.DRIFTED);
    assertThat(touched).map(row -> ((Subject) row).path()).containsOnly(List.of("h0", "s0"));
    assertThat(Driver.onWindow(() -> window.tree().getTreeItem(1).getChildren())).isEmpty();
    assertThat(window.text(".sidebar")).contains("h0", "stacks/s0").doesNotContain("h99");

    window.robot.interact(
        () -> window.shell.models().selection().path().set(List.of("h99", "s7", "web", "web-1")));
    window.seesRow("Container web-1", "h99", "s7", "web", "web-1");
  }

  @Test
  void theMatrixKeepsItsNamesAndItsSelectionAsHostsSlideBy() {
    window.click("Matrix");
    window.click("h1");
    window.sees("#sync-chosen", "(20)");
    assertThat(window.text("#matrix")).doesNotContain("h99");
    slide(1);
    window.sees("#matrix", "h99");
    assertThat(window.text("#matrix")).contains("s0");
    assertThat(window.text("#sync-chosen")).contains("(20)");
    assertThat(selectedCells()).isZero();
    slide(0);
    assertThat(selectedCells()).isEqualTo(20);

    slide(1);
    window.clickLabel("In sync");
    window.sees("#sync-chosen", "(1)");
  }

  private void refresh(SyncState first) {
    fleet.report = Reports.manyHosts(100, first);
    window.robot.interact(window.shell.models().fleet()::refresh);
    window.until("the read ends", () -> !window.shell.models().fleet().reading().getValue());
  }

  private void slide(double part) {
    ScrollBar hosts = window.robot.lookup(".matrix-frame > .scroll-bar").query();
    window.robot.interact(() -> hosts.setValue(part * hosts.getMax()));
  }

  private int selectedCells() {
    TableView<?> matrix = window.robot.lookup("#matrix").query();
    return Driver.onWindow(() -> matrix.getSelectionModel().getSelectedCells().size());
  }
}
