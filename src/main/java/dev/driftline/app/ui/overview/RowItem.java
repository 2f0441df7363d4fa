package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.state.Same;
import dev.driftline.app.ui.state.Subject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.TreeItem;

/** A row in the tree. It has items for its children only while it is open. */
final class RowItem extends TreeItem<Subject> {
  private final OverviewViewModel model;
  private final String name;
  private Row row;
  private boolean merging;
  private boolean filled;

  private RowItem(OverviewViewModel model, Row row) {
    this.model = model;
    this.row = row;
    name = nameOf(row);
  }

  /**
   * The items for {@code rows}, taken from {@code before} where it has them. {@code refiltered}
   * says that even an unchanged row may have to open or close.
   */
  static List<TreeItem<Subject>> merge(
      OverviewViewModel model, List<TreeItem<Subject>> before, List<Row> rows, boolean refiltered) {
    Map<String, RowItem> known = HashMap.newHashMap(before.size());
    before.forEach(item -> known.put(((RowItem) item).name, (RowItem) item));
    List<TreeItem<Subject>> items = new ArrayList<>(rows.size());
    for (Row row : rows) {
      RowItem item = known.remove(nameOf(row));
      if (item == null) {
        item = new RowItem(model, row);
        item.show(row, true);
      } else if (refiltered || !Same.instance(item.row, row)) {
        item.show(row, refiltered);
      }
      items.add(item);
    }
    return items;
  }

  static Optional<TreeItem<Subject>> child(TreeItem<Subject> parent, String name) {
    return parent.getChildren().stream()
        .filter(item -> ((RowItem) item).name.equals(name))
        .findFirst();
  }

  static String nameOf(Row row) {
    return row.subject().path().getLast();
  }

  @Override
  public boolean isLeaf() {
    return row.children().isEmpty();
  }

  private void show(Row next, boolean refiltered) {
    if (getValue() == null) {
      expandedProperty().addListener(_ -> toggled());
    }
    row = next;
    merging = true;
    setValue(next.subject());
    setExpanded(model.isExpanded(next.subject()));
    merging = false;
    fill(refiltered);
  }

  private void toggled() {
    boolean open = isExpanded();
    if (!merging) {
      model.setExpanded(row.subject(), open);
      if (open) {
        fill(false);
      }
    }
  }

  private void fill(boolean refiltered) {
    if (isExpanded()) {
      List<TreeItem<Subject>> items = merge(model, getChildren(), row.children(), refiltered);
      if (!getChildren().equals(items)) {
        getChildren().setAll(items);
      }
      filled = true;
    } else if (filled) {
      getChildren().clear();
      filled = false;
    }
  }
}
