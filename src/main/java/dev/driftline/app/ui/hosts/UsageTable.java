package dev.driftline.app.ui.hosts;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.skin.VirtualFlow;

/** A table whose cells keep their nodes. */
final class UsageTable<T> extends TableView<T> {
  UsageTable(String id, String title, double rowHeight) {
    setId(id);
    setAccessibleText(title);
    getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE, "fleet-tree", "usage-table");
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    setFixedCellSize(rowHeight);
    setMinHeight(0);
  }

  /** It is sorted by {@code order} at a click on its heading. */
  TableColumn<T, T> text(
      String title, double width, Function<T, String> text, Comparator<T> order) {
    return column(title, width, order, Label::new, (label, row) -> label.setText(text.apply(row)));
  }

  <N extends Node> TableColumn<T, T> column(
      String title, double width, Comparator<T> order, Supplier<N> make, BiConsumer<N, T> show) {
    TableColumn<T, T> column = new TableColumn<>(title);
    column.setPrefWidth(width);
    column.setReorderable(false);
    column.setComparator(order);
    column.setCellValueFactory(row -> new SimpleObjectProperty<>(row.getValue()));
    column.setCellFactory(_ -> {
      TableCell<T, T> cell = new TableCell<>();
      N content = make.get();
      cell.itemProperty()
          .subscribe((_, row) -> {
            cell.setGraphic(row == null ? null : content);
            if (row != null) {
              show.accept(content, row);
            }
          });
      cell.accessibleTextProperty()
          .bind(
              content instanceof Label label
                  ? label.textProperty()
                  : content.accessibleTextProperty());
      return cell;
    });
    if (getColumns().isEmpty()) {
      column.getStyleClass().add("first-column");
    }
    getColumns().add(column);
    return column;
  }

  void show(List<T> rows) {
    if (!getItems().equals(rows)) {
      getItems().setAll(rows);
      sort();
    }
  }

  /** The rows that are not scrolled away. */
  List<T> rowsOnScreen() {
    if (lookup(".virtual-flow") instanceof VirtualFlow<?> flow
        && flow.getFirstVisibleCell() != null
        && flow.getLastVisibleCell() != null) {
      return getItems().stream()
          .limit(flow.getLastVisibleCell().getIndex() + 1L)
          .skip(Math.max(0, flow.getFirstVisibleCell().getIndex()))
          .toList();
    }
    return List.of();
  }
}
