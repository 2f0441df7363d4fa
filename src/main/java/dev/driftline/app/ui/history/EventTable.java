package dev.driftline.app.ui.history;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.base.Ages;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.timeline.Change;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Reason;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A row for each event, the newest first. */
final class EventTable extends TableView<Event> {
  EventTable(HistoryViewModel model) {
    setId("entries");
    setAccessibleText("History");
    getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "fleet-tree");
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_LAST_COLUMN);
    column(
        "When",
        176,
        event ->
            Controls.label(
                (event.reason().exact() ? "" : "< ") + Ages.localTime(event.at()), "muted"));
    column("Stack", 150, event -> Controls.label(subject(event)));
    column(
        "Change",
        112,
        event ->
            Optional.ofNullable(model.entryOf(event))
                .filter(_ -> event.change() == Change.SYNC)
                .map(EventTable::look)
                .orElse(Look.of(event.change()))
                .badge());
    column("Side", 58, event -> Controls.label(side(event.reason().side()), "muted"));
    column(
        "What",
        0,
        event ->
            Controls.label(
                (event.change() == Change.SYNC ? "Entry " + event.reason().entry() + ": " : "")
                    + event.summary()));
    getColumns().getFirst().getStyleClass().add("first-column");
  }

  /** The selection stays on its event. One on the newest goes along to the next. */
  void show(List<Event> events) {
    Event selected =
        getSelectionModel().getSelectedIndex() > 0 ? getSelectionModel().getSelectedItem() : null;
    if (!getItems().equals(events)) {
      getItems().setAll(events);
      getSelectionModel()
          .clearAndSelect(selected == null ? 0 : Math.max(0, events.indexOf(selected)));
    }
  }

  static Look look(Entry entry) {
    String word = entry.outcome().label();
    return switch (entry.outcome()) {
      case SUCCEEDED -> new Look(Feather.ZAP, word, Tone.ACCENT);
      case PARTIAL -> new Look(Feather.ALERT_TRIANGLE, word, Tone.WARNING);
      case FAILED -> new Look(Feather.X_CIRCLE, word, Tone.DANGER);
      case UNFINISHED -> new Look(Feather.HELP_CIRCLE, word, Tone.NEUTRAL);
    };
  }

  static String side(Reason.@Nullable Side side) {
    return side == null ? "" : (side == Reason.Side.DESIRED ? "Files" : "Host");
  }

  private static String subject(Event event) {
    String names =
        Stream.of(event.stack(), event.host())
            .filter(Objects::nonNull)
            .collect(Collectors.joining(" on "));
    return names.isEmpty() ? "All" : names;
  }

  /** A width of 0 takes what is left. */
  private void column(String title, double width, Function<Event, Label> content) {
    TableColumn<Event, Event> column = new TableColumn<>(title);
    if (width > 0) {
      column.setPrefWidth(width);
      column.setMinWidth(width);
    }
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(row -> new SimpleObjectProperty<>(row.getValue()));
    column.setCellFactory(_ -> {
      TableCell<Event, Event> cell = new TableCell<>();
      cell.graphicProperty().bind(cell.itemProperty().map(content));
      cell.accessibleTextProperty()
          .bind(cell.graphicProperty().map(label -> ((Label) label).getText()));
      return cell;
    });
    getColumns().add(column);
  }
}
