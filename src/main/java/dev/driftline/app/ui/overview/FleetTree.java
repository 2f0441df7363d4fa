package dev.driftline.app.ui.overview;

import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Subject;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.IndexedCell;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeTableView;
import javafx.scene.control.skin.VirtualFlow;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The tree. New rows are merged into it, so that selection, expansion and scroll stay put. */
public final class FleetTree extends TreeTableView<Subject> {
  private final OverviewViewModel model;
  private final Selection selection;
  private @Nullable Filter shownFilter;

  /** While rows change, the control's own selection jumps about and means nothing. */
  private boolean merging;

  public FleetTree(OverviewViewModel model, Selection selection) {
    super(new TreeItem<>());
    this.model = model;
    this.selection = selection;
    setId("tree");
    setAccessibleText("Hosts, stacks and services");
    getStyleClass().addAll("fleet-tree", Tweaks.EDGE_TO_EDGE);
    setShowRoot(false);
    setFixedCellSize(30);
    getColumns().setAll(new TreeColumns(model).all());
    setColumnResizePolicy(CONSTRAINED_RESIZE_POLICY_ALL_COLUMNS);
    getSelectionModel()
        .selectedItemProperty()
        .subscribe((before, item) -> {
          if (!merging && item != null && item.getValue() != null) {
            selection.select(item.getValue());
          }
        });
    // A plan that opens below must not cover the row that it is about.
    heightProperty().subscribe((before, after) -> Platform.runLater(this::scrollToSelection));
    selection.path().subscribe((before, path) -> reveal(path));
    model.rows().subscribe(() -> show(model.rows().getValue()));
    show(model.rows().getValue());
  }

  private void show(List<Row> rows) {
    Optional<VirtualFlow<?>> flow = flow();
    int top = flow.map(VirtualFlow::getFirstVisibleCell).map(IndexedCell::getIndex).orElse(0);
    TreeItem<Subject> topItem = getTreeItem(top);
    merging = true;
    merge(rows);
    int selected = rowOf(itemAt(selection.path().get(), false));
    if (selected < 0) {
      getSelectionModel().clearSelection();
    } else if (selected != getSelectionModel().getSelectedIndex()) {
      getSelectionModel().clearAndSelect(selected);
    }
    merging = false;
    int moved = rowOf(topItem);
    if (top > 0 && moved >= 0 && moved != top) {
      scrollTo(moved);
    }
    setPlaceholder(rows.isEmpty() ? placeholder() : null);
  }

  private void merge(List<Row> rows) {
    boolean refiltered = !model.filter().equals(shownFilter);
    shownFilter = model.filter();
    List<TreeItem<Subject>> before = List.copyOf(getRoot().getChildren());
    if (refiltered) {
      getRoot().getChildren().clear(); // or the control would recount its rows at every change
    }
    List<TreeItem<Subject>> hosts = RowItem.merge(model, before, rows, refiltered);
    if (!getRoot().getChildren().equals(hosts)) {
      getRoot().getChildren().setAll(hosts);
    }
  }

  private @Nullable TreeItem<Subject> itemAt(List<String> path, boolean opening) {
    TreeItem<Subject> item = path.isEmpty() ? null : getRoot();
    for (String name : path) {
      if (item != null) {
        item.setExpanded(item.isExpanded() || opening);
        item = RowItem.child(item, name).orElse(null);
      }
    }
    return item;
  }

  private static boolean holds(List<Row> rows, List<String> path) {
    return path.isEmpty()
        || rows.stream()
            .anyMatch(row ->
                RowItem.nameOf(row).equals(path.getFirst())
                    && holds(row.children(), path.subList(1, path.size())));
  }

  /** Follows a selection that was made elsewhere, such as by a link in the detail. */
  private void reveal(List<String> path) {
    TreeItem<Subject> selected = getSelectionModel().getSelectedItem();
    if (path.isEmpty() || !holds(model.rows().getValue(), path)) {
      getSelectionModel().clearSelection();
    } else if (selected == null || !selected.equals(itemAt(path, false))) {
      merging = true;
      getSelectionModel().clearAndSelect(getRow(itemAt(path, true)));
      merging = false;
      scrollToSelection();
    }
  }

  private void scrollToSelection() {
    int row = getSelectionModel().getSelectedIndex();
    if (row >= 0) {
      layout();
      flow().ifPresent(rows -> rows.scrollTo(row));
    }
  }

  private int rowOf(@Nullable TreeItem<Subject> item) {
    int row = item == null ? -1 : getRow(item);
    return row >= 0 && Objects.equals(getTreeItem(row), item) ? row : -1;
  }

  private Optional<VirtualFlow<?>> flow() {
    return getChildren().stream()
        .filter(VirtualFlow.class::isInstance)
        .<VirtualFlow<?>>map(flow -> (VirtualFlow<?>) flow)
        .findFirst();
  }

  private Node placeholder() {
    return switch (model.emptiness()) {
      case NO_HOSTS ->
          new EmptyState(
              new Look(Feather.SERVER, "No hosts yet", Tone.NEUTRAL),
              "List your Docker hosts under hosts: in the workspace file, then refresh.");
      case NOTHING_MATCHES ->
          new EmptyState(
              new Look(Feather.FILTER, "Nothing matches", Tone.NEUTRAL),
              "The filters hide every row.",
              Controls.button("Clear filters", null, model::clearFilters));
    };
  }
}
