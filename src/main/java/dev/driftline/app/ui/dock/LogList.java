package dev.driftline.app.ui.dock;

import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.fleet.logs.LogLine;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** A log's lines. It stays at the end, and pauses when the operator scrolls up or picks a line. */
final class LogList extends ListView<LogLine> {
  private static final int COLOURS = 6;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("MMM dd HH:mm:ss.SSS", Locale.ENGLISH)
          .withZone(ZoneId.systemDefault());

  LogList(LogViewModel model) {
    super(model.lines());
    getStyleClass().addAll("log-lines", Tweaks.EDGE_TO_EDGE);
    setAccessibleText("Logs of " + model.title());
    setFixedCellSize(19);
    getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    setCellFactory(_ -> new Row(model));
    Label empty = Controls.label("", "muted");
    empty
        .textProperty()
        .bind(model.search.map(text -> text.isEmpty() ? "No lines yet" : "No line matches"));
    setPlaceholder(empty);
    Runnable toEnd =
        () ->
            Platform.runLater(() -> {
              if (!model.paused.get()) {
                scrollTo(getItems().size() - 1);
                layout();
                // That alone can stop a line short.
                if (lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
                  flow.scrollPixels(getHeight());
                }
              }
            });
    model.lines().subscribe(toEnd);
    model.paused.subscribe(toEnd);
    heightProperty().subscribe(toEnd);
    addEventFilter(
        ScrollEvent.SCROLL, event -> model.paused.set(model.paused.get() || event.getDeltaY() > 0));
    addEventFilter(MouseEvent.MOUSE_PRESSED, _ -> model.paused.set(true));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (KeyCombination.valueOf("Shortcut+C").match(event)) {
            List<LogLine> selected = getSelectionModel().getSelectedItems();
            Controls.copy(LogViewModel.asText(selected.isEmpty() ? getItems() : selected));
          } else if (event.getCode().isNavigationKey()) {
            model.paused.set(event.getCode() != KeyCode.END);
          }
        });
  }

  private static final class Row extends ListCell<LogLine> {
    private final LogViewModel model;
    private final Label time = Controls.rigid(Controls.label("", "time"));
    private final Label source = Controls.rigid(Controls.label("", "source"));
    private final Label stream = Controls.rigid(Controls.label("", "stream"));
    private final Label text = Controls.rigid(Controls.label("", "message"));
    private final HBox parts = Controls.row(time, source, stream, text);

    Row(LogViewModel model) {
      this.model = model;
    }

    @Override
    protected void updateItem(@Nullable LogLine line, boolean empty) {
      super.updateItem(line, empty);
      setGraphic(line == null ? null : parts);
      Controls.inState(this, "stderr", line != null && line.error());
      if (line != null) {
        time.setText(TIME.format(line.time()));
        source.setText(model.nameOf(line.source()));
        stream.setText(line.error() ? "!" : "|");
        text.setText(line.text());
        for (int colour = 0; colour < COLOURS; colour++) {
          Controls.inState(
              source, "colour-" + colour, colour == model.numberOf(line.source()) % COLOURS);
        }
        setAccessibleText(
            line.source().container() + (line.error() ? ", standard error: " : ": ") + line.text());
      }
    }
  }
}
