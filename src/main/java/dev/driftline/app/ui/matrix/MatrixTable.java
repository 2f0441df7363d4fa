package dev.driftline.app.ui.matrix;

import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.base.StackId;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.event.EventTarget;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TablePosition;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;

/**
 * A row for each stack and a column for each host. A name's cell stands for its whole row. It has
 * only the columns that fit, and the hosts slide through them while the names stay.
 */
final class MatrixTable extends TableView<String> {
  private static final double NAMES = 160;
  private static final double HOST = 170;
  private static final double SCROLL_BAR = 14;

  private final MatrixViewModel model;
  private final TableColumn<String, String> names = new TableColumn<>("Stack");
  private final List<HostColumn> columns = new ArrayList<>();
  private final ScrollBar slider = new ScrollBar();

  /** The selected cells whose hosts have slid out of sight. */
  private final Set<StackId> outOfSight = new LinkedHashSet<>();

  private boolean sliding;
  private boolean growing;
  private int laidOut = -1;

  MatrixTable(MatrixViewModel model, Consumer<List<String>> open) {
    this.model = model;
    setId("matrix");
    setAccessibleText("Stacks by host");
    getStyleClass().addAll("matrix", Tweaks.EDGE_TO_EDGE);
    setFixedCellSize(34);
    setPlaceholder(Controls.label("No stacks yet", "muted"));
    names.setSortable(false);
    names.setReorderable(false);
    names.setPrefWidth(NAMES);
    names.getStyleClass().add("stack-name");
    names.setCellValueFactory(row -> new ReadOnlyStringWrapper(row.getValue()));
    getColumns().add(names);
    getSelectionModel().setCellSelectionEnabled(true);
    getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    getSelectionModel().getSelectedCells().subscribe(this::announceChoice);
    slider.setAccessibleText("Hosts");
    slider.managedProperty().bind(slider.visibleProperty());
    slider.valueProperty().map(Number::floatValue).map(Math::round).subscribe(_ -> slide());
    model.hosts().subscribe(_ -> slide());
    widthProperty().subscribe(_ -> slide());
    names.widthProperty().subscribe(_ -> slide());
    model.stacks().subscribe(this::merge);
    Runnable openChosen =
        () ->
            model.chosen().get().stream()
                .findFirst()
                .ifPresent(id -> open.accept(List.of(id.host(), id.name())));
    addEventFilter(KeyEvent.KEY_PRESSED, event -> keyPressed(event, openChosen));
    addEventFilter(
        MouseEvent.MOUSE_PRESSED,
        event -> {
          if (!event.isShiftDown() && !event.isShortcutDown() && isInRow(event.getTarget())) {
            forgetOutOfSight();
          }
        });
    addEventFilter(
        ScrollEvent.SCROLL,
        event -> {
          if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
            slideBy(-event.getDeltaX() / event.getMultiplierX());
            event.consume();
          }
        });
    setOnMouseClicked(event -> {
      if (event.getClickCount() == 2) {
        openChosen.run();
      }
    });
  }

  /** Belongs under the table. It shows only when some hosts do not fit. */
  ScrollBar slider() {
    return slider;
  }

  @Override
  protected void layoutChildren() {
    super.layoutChildren();
    laidOut = columns.size();
    if (growing) {
      Platform.runLater(this::slide);
    }
  }

  private void keyPressed(KeyEvent event, Runnable openChosen) {
    if (event.getCode() == KeyCode.ENTER) {
      openChosen.run();
      event.consume();
    } else if (event.getCode() == KeyCode.ESCAPE) {
      getSelectionModel().clearSelection();
      forgetOutOfSight();
    } else if (event.getCode().isArrowKey()) {
      int row = getFocusModel().getFocusedCell().getRow();
      int column = getFocusModel().getFocusedCell().getColumn();
      int step =
          event.getCode() == KeyCode.RIGHT && column == columns.size()
              ? 1
              : (event.getCode() == KeyCode.LEFT && column == 1 ? -1 : 0);
      boolean slid = slideBy(step);
      if (!event.isShiftDown() && !event.isShortcutDown()) {
        forgetOutOfSight();
        if (slid) {
          getSelectionModel().clearSelection();
        }
      }
      if (slid) {
        getSelectionModel().select(row, getColumns().get(column));
        event.consume();
      }
    }
  }

  private boolean slideBy(double hosts) {
    double before = slider.getValue();
    slider.setValue(Math.clamp(before + hosts, 0, slider.getMax()));
    return slider.getValue() != before;
  }

  private void slide() {
    List<String> all = model.hosts().getValue();
    double room = Math.max(0, getWidth() - names.getWidth() - SCROLL_BAR);
    int count = Math.min(all.size(), Math.max(1, (int) (room / HOST)));
    int hidden = all.size() - count;
    slider.setVisible(hidden > 0);
    slider.setMax(hidden);
    slider.setVisibleAmount(hidden * (double) count / Math.max(1, all.size()));
    slider.setBlockIncrement(count);
    int first = (int) Math.min(hidden, Math.round(slider.getValue()));
    // A new column is a screenful of cells to style, so each frame adds one.
    int ready = Math.min(count, laidOut + 1);
    growing = ready < count;
    List<String> hosts = all.subList(first, first + ready);
    if (!hosts.equals(columns.stream().map(column -> column.host().get()).toList())) {
      show(hosts);
    }
    double width =
        Math.floor(Math.clamp(room / Math.max(1, count), HOST, hidden > 0 ? 2 * HOST : 190));
    columns.forEach(column -> column.setPrefWidth(width));
    if (growing) {
      requestLayout();
    }
  }

  /** The selection stays with its hosts. */
  private void show(List<String> hosts) {
    sliding = true;
    List<Integer> wholeRows = new ArrayList<>();
    for (TablePosition<?, ?> cell : selectedCells()) {
      if (cell.getTableColumn() instanceof HostColumn column) {
        outOfSight.add(new StackId(getItems().get(cell.getRow()), column.host().get()));
      } else {
        wholeRows.add(cell.getRow());
      }
    }
    getSelectionModel().clearSelection();
    while (columns.size() > hosts.size()) {
      getColumns().remove(columns.removeLast());
    }
    while (columns.size() < hosts.size()) {
      columns.add(new HostColumn(model, this::selectColumn));
      getColumns().add(columns.getLast());
    }
    for (int at = 0; at < hosts.size(); at++) {
      columns.get(at).host().set(hosts.get(at));
    }
    wholeRows.forEach(row -> getSelectionModel().select(row, names));
    for (StackId id : List.copyOf(outOfSight)) {
      if (hosts.contains(id.host()) && outOfSight.remove(id) && getItems().contains(id.name())) {
        getSelectionModel()
            .select(getItems().indexOf(id.name()), columns.get(hosts.indexOf(id.host())));
      }
    }
    sliding = false;
  }

  private void selectColumn(HostColumn column) {
    outOfSight.clear();
    getSelectionModel().clearSelection();
    getSelectionModel().selectRange(0, column, getItems().size() - 1, column);
    requestFocus();
  }

  /** Row by row, so that the selection and the scroll position stay. */
  private void merge(List<String> stacks) {
    getItems().retainAll(Set.copyOf(stacks));
    if (getItems().isEmpty()) {
      getItems().setAll(stacks);
    }
    for (int row = 0; row < stacks.size(); row++) {
      if (row >= getItems().size() || !getItems().get(row).equals(stacks.get(row))) {
        getItems().remove(stacks.get(row));
        getItems().add(row, stacks.get(row));
      }
    }
  }

  private void forgetOutOfSight() {
    outOfSight.clear();
    announceChoice();
  }

  private void announceChoice() {
    if (sliding) {
      return;
    }
    List<StackId> chosen = new ArrayList<>(outOfSight);
    for (TablePosition<?, ?> cell : selectedCells()) {
      List<String> hosts =
          cell.getTableColumn() instanceof HostColumn column
              ? List.of(column.host().get())
              : model.hosts().getValue();
      hosts.forEach(host -> chosen.add(new StackId(getItems().get(cell.getRow()), host)));
    }
    model
        .chosen()
        .set(chosen.stream().distinct().filter(model.cells().getValue()::containsKey).toList());
  }

  private List<TablePosition<?, ?>> selectedCells() {
    List<TablePosition<?, ?>> cells = new ArrayList<>();
    for (TablePosition<?, ?> cell : getSelectionModel().getSelectedCells()) {
      if (cell.getRow() >= 0
          && cell.getRow() < getItems().size()
          && cell.getTableColumn() != null) {
        cells.add(cell);
      }
    }
    return cells;
  }

  private static boolean isInRow(EventTarget target) {
    return target instanceof Node node && (node instanceof TableRow || isInRow(node.getParent()));
  }
}
