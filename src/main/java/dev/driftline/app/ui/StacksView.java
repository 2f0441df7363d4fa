package dev.driftline.app.ui;

import dev.driftline.app.ui.console.RowActions;
import dev.driftline.app.ui.detail.DetailPane;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Lazy;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.overview.FilterBar;
import dev.driftline.app.ui.overview.FleetTree;
import dev.driftline.app.ui.overview.Place;
import dev.driftline.app.ui.sidebar.Sidebar;
import dev.driftline.app.ui.sidebar.SidebarViewModel;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.sync.BatchPanel;
import dev.driftline.app.ui.sync.BatchViewModel;
import dev.driftline.app.ui.sync.SyncRequest;
import java.util.function.Supplier;
import javafx.beans.property.DoubleProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import org.kordamp.ikonli.feather.Feather;

/** The main view: scope on the left, the tree in the middle, and the detail on the right. */
final class StacksView extends BorderPane {
  private static final double SIDEBAR_NEEDS = 1180;
  private static final double SYNC_ALL_NEEDS = 1050;

  private final FleetTree tree;
  private final FilterBar filters;
  private final SplitPane split;
  private final FleetViewModel fleet;
  private final BorderPane side = new BorderPane();

  StacksView(Models models, Prompts prompts, RowActions actions) {
    tree = new FleetTree(models.overview(), models.selection());
    filters = new FilterBar(models.overview(), this::focusTree);
    DetailPane detail = new DetailPane(models.detail(), prompts);
    tree.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            detail.takeFocus();
            event.consume();
          } else if (event.getCode() == KeyCode.ESCAPE) {
            backOut(models);
          } else if (KeyCombination.valueOf("Shortcut+C").match(event)) {
            models.selection().subject().getValue().map(Subject::name).ifPresent(Controls::copy);
          }
        });
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ESCAPE) {
            tree.requestFocus();
          }
        });
    tree.setContextMenu(actions.contextMenu());
    detail.setMinHeight(0);
    fleet = models.fleet();
    side.setCenter(new BorderPane(detail, null, null, actions.bar(), null));
    split = new SplitPane(tree, side);
    split.setDividerPositions(0.645);
    tree.setMinWidth(550); // its columns at their narrowest
    split.setMinSize(0, 0); // a small window cuts the detail short, not the filters
    Sidebar sidebar =
        new Sidebar(
            new SidebarViewModel(models.fleet()),
            models.overview().place(),
            place -> {
              if (place instanceof Place.Host(String name)) {
                models.fleet().retry(name);
              } else {
                models.fleet().refresh();
              }
            });
    ObservableValue<Boolean> roomy =
        widthProperty()
            .map(width -> width.doubleValue() == 0 || width.doubleValue() >= SIDEBAR_NEEDS);
    setMinWidth(0); // or the sidebar itself could keep the view too wide to hide it
    setLeft(Controls.shownWhen(roomy, sidebar));
    setCenter(new BorderPane(split, filters, null, null, null));
  }

  /** Adds the button. Its plans take the detail's place while they are open. */
  void offerSyncAll(BatchViewModel batch) {
    Node detail = side.getCenter();
    Supplier<Node> plans =
        new Lazy<>(() -> Controls.styled(new BorderPane(new BatchPanel(batch)), "detail"));
    batch
        .phase()
        .subscribe(
            phase -> side.setCenter(phase == BatchViewModel.Phase.CLOSED ? detail : plans.get()));
    Button button =
        Controls.button(
            "", Feather.ZAP, () -> batch.plan(SyncRequest.outOfSync(fleet.stacks())), "compact");
    ObservableValue<Integer> count =
        fleet.verdicts().map(_ -> SyncRequest.outOfSync(fleet.stacks()).size());
    button.textProperty().bind(count.map(stacks -> "Sync all (" + stacks + ")…"));
    button
        .contentDisplayProperty()
        .bind(
            filters
                .widthProperty()
                .map(width ->
                    width.doubleValue() < SYNC_ALL_NEEDS
                        ? ContentDisplay.GRAPHIC_ONLY
                        : ContentDisplay.LEFT));
    filters.setMinWidth(0);
    button.disableProperty().bind(fleet.pinned());
    Controls.explained(button, "Sync all: plan a sync of every stack that is drifted or missing");
    filters
        .getChildren()
        .add(
            Controls.shownWhen(
                count.map(stacks -> stacks > 0), Controls.withId("sync-all-stacks", button)));
  }

  DoubleProperty divider() {
    return split.getDividers().getFirst().positionProperty();
  }

  void focusSearch() {
    filters.focusSearch();
  }

  void focusTree() {
    tree.requestFocus();
  }

  /** Esc closes the plan, then drops the selection, then the filters. */
  private static void backOut(Models models) {
    if (models.sync().phase().getValue().isPresent()) {
      models.sync().dismiss();
    } else if (models.selection().path().get().isEmpty()) {
      models.overview().clearFilters();
    } else {
      models.selection().clear();
    }
  }
}
