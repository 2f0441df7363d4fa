package dev.driftline.app.ui.history;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.feature.history.Entry;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import org.kordamp.ikonli.feather.Feather;

/** A row for each entry, the newest first. */
final class EntryTable extends TableView<Entry> {
  EntryTable() {
    setId("entries");
    setAccessibleText("History");
    getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "fleet-tree");
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    column("Entry", 70, entry -> Controls.label(String.valueOf(entry.id()), "muted"));
    column("When", 160, entry -> Controls.label(entry.localTime()));
    column("Stack", 130, entry -> Controls.label(entry.stack().name()));
    column("Host", 95, entry -> Controls.label(entry.stack().host()));
    column("What", 130, entry -> Controls.label(entry.title()));
    column("Outcome", 120, entry -> look(entry).badge());
    column("Who", 95, entry -> Controls.label(entry.start().who(), "muted"));
    getColumns().getFirst().getStyleClass().add("first-column");
  }

  /** The selection stays on its entry, or else goes to the newest. */
  void show(List<Entry> entries) {
    Entry selected = getSelectionModel().getSelectedItem();
    getItems().setAll(entries);
    getSelectionModel()
        .select(
            Math.max(
                0,
                entries.stream()
                    .map(Entry::id)
                    .toList()
                    .indexOf(selected == null ? 0L : selected.id())));
  }

  static Look look(Entry entry) {
    String word = entry.outcome().label();
    return switch (entry.outcome()) {
      case SUCCEEDED -> new Look(Feather.CHECK_CIRCLE, word, Tone.SUCCESS);
      case PARTIAL -> new Look(Feather.ALERT_TRIANGLE, word, Tone.WARNING);
      case FAILED -> new Look(Feather.X_CIRCLE, word, Tone.DANGER);
      case UNFINISHED -> new Look(Feather.HELP_CIRCLE, word, Tone.NEUTRAL);
    };
  }

  private void column(String title, double width, Function<Entry, Label> content) {
    TableColumn<Entry, Entry> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.setSortable(false);
    column.setReorderable(false);
    column.setCellValueFactory(row -> new SimpleObjectProperty<>(row.getValue()));
    column.setCellFactory(_ -> {
      TableCell<Entry, Entry> cell = new TableCell<>();
      cell.graphicProperty().bind(cell.itemProperty().map(content));
      cell.accessibleTextProperty()
          .bind(cell.graphicProperty().map(label -> ((Label) label).getText()));
      return cell;
    });
    getColumns().add(column);
  }
}
