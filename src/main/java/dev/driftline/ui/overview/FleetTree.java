package dev.driftline.ui.overview;

import atlantafx.base.theme.Tweaks;
import dev.driftline.ui.kit.Controls;
import dev.driftline.ui.kit.EmptyState;
import dev.driftline.ui.kit.Look;
import dev.driftline.ui.kit.Tone;
import dev.driftline.ui.state.Selection;
import dev.driftline.ui.state.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private Map<List<String>, TreeItem<Subject>> items = Map.of();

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
    getColumns().setAll(TreeColumns.all());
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
    Map<List<String>, TreeItem<Subject>> kept = new HashMap<>();
    merge(getRoot(), rows, kept);
    items = kept;
    int selected = rowOf(items.get(selection.path().get()));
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

  private void merge(
      TreeItem<Subject> parent, List<Row> rows, Map<List<String>, TreeItem<Subject>> kept) {
    List<TreeItem<Subject>> children = new ArrayList<>();
    for (Row row : rows) {
      TreeItem<Subject> item =
          Objects.requireNonNullElseGet(items.get(row.subject().path()), this::newItem);
      item.setValue(row.subject());
      item.setExpanded(model.isExpanded(row.subject()));
      merge(item, row.children(), kept);
      kept.put(row.subject().path(), item);
      children.add(item);
    }
    if (!parent.getChildren().equals(children)) {
      parent.getChildren().setAll(children);
    }
  }

  private TreeItem<Subject> newItem() {
    TreeItem<Subject> item = new TreeItem<>();
    item.expandedProperty().subscribe((before, open) -> model.setExpanded(item.getValue(), open));
    return item;
  }

  /** Follows a selection that was made elsewhere, such as by a link in the detail. */
  private void reveal(List<String> path) {
    TreeItem<Subject> item = items.get(path);
    if (item == null) {
      getSelectionModel().clearSelection();
    } else if (!item.equals(getSelectionModel().getSelectedItem())) {
      merging = true;
      for (TreeItem<Subject> above = item.getParent();
          above != null && above.getValue() != null;
          above = above.getParent()) {
        above.setExpanded(true);
      }
      getSelectionModel().clearAndSelect(getRow(item));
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
    return lookup(".virtual-flow") instanceof VirtualFlow<?> flow
        ? Optional.of(flow)
        : Optional.empty();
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
