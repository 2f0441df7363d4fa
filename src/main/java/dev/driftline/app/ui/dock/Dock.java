package dev.driftline.app.ui.dock;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.history.Exports;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.ShowLogs;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** The tabs of the open logs, below whichever view is shown. */
public final class Dock extends BorderPane {
  private static final double SHARE_OF_VIEWS = 0.58;

  /** With less height than this, the views and the dock do not both fit above a plan. */
  private static final double HEIGHT_NEEDED = 380;

  private final DockViewModel model;
  private final Exports exports;
  private final Map<LogViewModel, LogPage> pages = new HashMap<>();
  private final HBox tabs = Controls.styled(new HBox(), "dock-tabs");
  private final HBox tools = Controls.rigid(Controls.row());

  public Dock(FleetViewModel fleet, Threads threads, Exports exports) {
    this.exports = exports;
    model = new DockViewModel(fleet, threads);
    setId("dock");
    getStylesheets()
        .add(Objects.requireNonNull(Dock.class.getResource("dock.css")).toExternalForm());
    tabs.setMinWidth(0);
    setTop(Controls.styled(new HBox(tabs, new Spacer(), tools), "dock-heading"));
    model.tabs.subscribe(this::show);
    model.front.subscribe(this::show);
    addEventHandler(
        KeyEvent.KEY_PRESSED,
        event -> {
          LogViewModel tab = model.front.get();
          if (event.getCode() == KeyCode.ESCAPE && tab != null) {
            if (tab.search.get().isEmpty()) {
              model.close(tab);
            } else {
              tab.search.set("");
            }
            event.consume();
          }
        });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (KeyCombination.valueOf("Shortcut+F").match(event)) {
            front().ifPresent(LogPage::focusSearch);
            event.consume();
          }
        });
  }

  public void open(ShowLogs.Of logs) {
    model.open(logs);
    Platform.runLater(() -> front().ifPresent(LogPage::focusLines));
  }

  /** It has no room while no log is open. {@code closed} runs when the last one goes. */
  public Node below(Node views, ObservableValue<Boolean> planOpen, Runnable closed) {
    SplitPane pane = new SplitPane(views);
    pane.setOrientation(Orientation.VERTICAL);
    pane.setMinSize(0, 0);

    Runnable update =
        () -> {
          boolean wanted =
              model.front.get() != null
                  && (!planOpen.getValue() || pane.getHeight() >= HEIGHT_NEEDED);
          if (!wanted) {
            pane.getItems().remove(this);
          } else if (!pane.getItems().contains(this)) {
            pane.getItems().add(this);
            pane.setDividerPositions(SHARE_OF_VIEWS);
          }
        };
    model.front.subscribe((_, tab) -> {
      update.run();
      if (tab == null) {
        closed.run();
      }
    });
    // Not within a layout pass, which would place the divider by the old height.
    planOpen.subscribe(() -> Platform.runLater(update));
    pane.heightProperty().subscribe(() -> Platform.runLater(update));
    return pane;
  }

  private Optional<LogPage> front() {
    return Optional.ofNullable(pages.get(model.front.get()));
  }

  private void show() {
    pages.keySet().retainAll(model.tabs);
    tabs.getChildren().setAll(model.tabs.stream().map(this::tab).toList());
    LogPage page =
        Optional.ofNullable(model.front.get())
            .filter(model.tabs::contains)
            .map(tab ->
                pages.computeIfAbsent(
                    tab, _ -> new LogPage(tab, model.hasOtherHosts(tab.subject), exports)))
            .orElse(null);
    tools.getChildren().setAll(page == null ? List.of() : List.of(page.tools));
    setCenter(page);
  }

  private Node tab(LogViewModel log) {
    Button name =
        Controls.button(
            log.title(),
            null,
            () -> {
              model.front.set(log);
              front().ifPresent(LogPage::focusLines);
            });
    name.getStyleClass().setAll("name");
    name.setMinWidth(0);
    Button close = Controls.button("", Feather.X, () -> model.close(log));
    close.getStyleClass().setAll("close");
    close.setAccessibleText("Close the logs of " + log.title());
    HBox tab =
        Controls.styled(
            new HBox(
                Controls.explained(name, log.title() + " on " + log.subject.stack().host()), close),
            "dock-tab");
    Controls.inState(tab, "selected", log.equals(model.front.get()));
    return tab;
  }
}
