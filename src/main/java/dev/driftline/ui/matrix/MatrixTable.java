package dev.driftline.ui.matrix;

import atlantafx.base.theme.Tweaks;
import dev.driftline.report.Health;
import dev.driftline.report.StackId;
import dev.driftline.report.StackReport;
import dev.driftline.report.SyncState;
import dev.driftline.ui.kit.Controls;
import dev.driftline.ui.kit.Look;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.Node;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TablePosition;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A row for each stack and a column for each host. A name's cell stands for its whole row. */
final class MatrixTable extends TableView<String> {
  private final MatrixViewModel model;

  MatrixTable(MatrixViewModel model, Consumer<List<String>> open) {
    this.model = model;
    setId("matrix");
    setAccessibleText("Stacks by host");
    getStyleClass().addAll("matrix", Tweaks.EDGE_TO_EDGE);
    setFixedCellSize(34);
    setPlaceholder(Controls.label("No stacks yet", "muted"));
    getSelectionModel().setCellSelectionEnabled(true);
    getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    getSelectionModel().getSelectedCells().subscribe(() -> model.chosen().set(selected()));
    model
        .hosts()
        .subscribe(hosts -> {
          getColumns().setAll(List.of(names()));
          hosts.forEach(host -> getColumns().add(host(host)));
        });
    model.stacks().subscribe(this::merge);
    Runnable openChosen =
        () ->
            model.chosen().get().stream()
                .findFirst()
                .ifPresent(id -> open.accept(List.of(id.host(), id.name())));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            openChosen.run();
            event.consume();
          } else if (event.getCode() == KeyCode.ESCAPE) {
            getSelectionModel().clearSelection();
          }
        });
    setOnMouseClicked(event -> {
      if (event.getClickCount() == 2) {
        openChosen.run();
      }
    });
  }

  /** Row by row, so that the selection and the scroll position stay. */
  private void merge(List<String> stacks) {
    getItems().retainAll(Set.copyOf(stacks));
    for (int row = 0; row < stacks.size(); row++) {
      if (row >= getItems().size() || !getItems().get(row).equals(stacks.get(row))) {
        getItems().remove(stacks.get(row));
        getItems().add(row, stacks.get(row));
      }
    }
  }

  private List<StackId> selected() {
    List<StackId> chosen = new ArrayList<>();
    for (TablePosition<?, ?> cell : getSelectionModel().getSelectedCells()) {
      if (cell.getRow() >= 0
          && cell.getRow() < getItems().size()
          && cell.getTableColumn() != null) {
        List<String> hosts =
            cell.getTableColumn().getUserData() instanceof String host
                ? List.of(host)
                : model.hosts().getValue();
        hosts.forEach(host -> chosen.add(new StackId(getItems().get(cell.getRow()), host)));
      }
    }
    return chosen.stream().distinct().filter(model.cells().getValue()::containsKey).toList();
  }

  private static TableColumn<String, String> names() {
    TableColumn<String, String> column = fixed(new TableColumn<>("Stack"), 160);
    column.getStyleClass().add("stack-name");
    column.setCellValueFactory(row -> new ReadOnlyStringWrapper(row.getValue()));
    return column;
  }

  private TableColumn<String, StackReport> host(String host) {
    TableColumn<String, StackReport> column = fixed(new TableColumn<>(), 190);
    column.setUserData(host);
    Hyperlink heading =
        Controls.link(
            host,
            Feather.SERVER,
            () -> {
              getSelectionModel().clearSelection();
              getSelectionModel().selectRange(0, column, getItems().size() - 1, column);
              requestFocus();
            });
    column.setGraphic(Controls.explained(heading, "Select every stack on " + host));
    column.setCellValueFactory(row -> {
      StackId id = new StackId(row.getValue(), host);
      return model.cells().map(cells -> cells.get(id));
    });
    column.setCellFactory(_ ->
        new TableCell<>() {
          @Override
          protected void updateItem(@Nullable StackReport stack, boolean empty) {
            super.updateItem(stack, empty);
            setGraphic(stack == null ? null : verdicts(stack));
            setAccessibleText(
                stack == null
                    ? "Not on " + host
                    : stack.id() + ", " + stack.sync().label() + ", " + stack.health().label());
          }
        });
    return column;
  }

  /** Health is named only where it is news. */
  private static Node verdicts(StackReport stack) {
    HBox verdicts = Controls.row(Look.of(stack.sync()).pill());
    if (stack.health() != Health.HEALTHY
        && stack.health() != Health.UNKNOWN
        && stack.sync() != SyncState.MISSING) {
      verdicts.getChildren().add(Controls.styled(Look.of(stack.health()).badge(), "health"));
    }
    return verdicts;
  }

  private static <T> TableColumn<String, T> fixed(TableColumn<String, T> column, double width) {
    column.setSortable(false);
    column.setReorderable(false);
    column.setPrefWidth(width);
    return column;
  }
}
