package dev.driftline.app.ui.matrix;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Lazy;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.sync.BatchPanel;
import dev.driftline.app.ui.sync.BatchViewModel;
import dev.driftline.drift.report.StackReport;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The matrix, beside a comparison of the chosen stack or the plans for the chosen cells. */
public final class MatrixView extends BorderPane {
  private final MatrixViewModel model;
  private final BatchViewModel batch;
  private final Supplier<BatchPanel> plans;
  private final Supplier<ComparePane> compare = new Lazy<>(ComparePane::new);
  private final BorderPane side = Controls.styled(new BorderPane(), "detail");
  private final Node hint =
      new EmptyState(
          new Look(Feather.GRID, "The whole fleet", Tone.NEUTRAL),
          "Select a stack that runs on several hosts to compare two of them. Select cells with Shift or Ctrl, or a host by its name, to sync them together.");
  private final Button syncChosen;
  private final Button syncAll;

  /** {@code open} goes to a row of the tree. */
  public MatrixView(FleetViewModel fleet, BatchViewModel batch, Consumer<List<String>> open) {
    this.batch = batch;
    model = new MatrixViewModel(fleet);
    plans = new Lazy<>(() -> new BatchPanel(batch));
    syncChosen =
        Controls.withId(
            "sync-chosen",
            Controls.button("", Feather.ZAP, () -> batch.plan(model.chosenAndDeclared())));
    syncAll =
        Controls.withId(
            "sync-all", Controls.button("", Feather.ZAP, () -> batch.plan(model.outOfSync())));
    MatrixTable table = new MatrixTable(model, open);
    HBox bar =
        Controls.styled(
            new HBox(
                Controls.label("Enter opens a stack's detail.", "muted"),
                new Spacer(),
                syncChosen,
                syncAll),
            "filter-bar");
    SplitPane split =
        new SplitPane(
            Controls.styled(new BorderPane(table, bar, null, table.slider(), null), "matrix-frame"),
            side);
    split.setDividerPositions(0.62);
    split.setMinSize(0, 0);
    setCenter(split);
    Stream.<ObservableValue<?>>of(model.chosen(), model.cells(), batch.phase())
        .forEach(value -> value.subscribe(_ -> update()));
    sceneProperty().subscribe((before, scene) -> Platform.runLater(table::requestFocus));
  }

  private void update() {
    offer(syncChosen, "Sync selected", model.chosenAndDeclared().size());
    offer(syncAll, "Sync all that differ", model.outOfSync().size());
    List<StackReport> comparable = model.comparable();
    if (batch.phase().getValue() != BatchViewModel.Phase.CLOSED) {
      side.setCenter(plans.get());
    } else if (comparable.size() > 1) {
      compare.get().show(comparable);
      side.setCenter(compare.get());
    } else {
      side.setCenter(hint);
    }
  }

  private void offer(Button button, String text, int stacks) {
    button.setText(text + (stacks == 0 ? "…" : " (" + stacks + ")…"));
    button.setDisable(stacks == 0 || batch.phase().getValue() == BatchViewModel.Phase.RUNNING);
  }
}
