package dev.driftline.app.ui.history;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.base.Json;
import dev.driftline.feature.export.HistoryCsv;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.EntryJson;
import java.util.List;
import java.util.Objects;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Every sync of the workspace, with the selected one in full beside them. */
public final class HistoryView extends BorderPane {
  private final HistoryViewModel model;
  private final EntryTable table = new EntryTable();
  private final Label count = Controls.label("", "muted");
  private final Node ready;

  public HistoryView(HistoryViewModel model, Exports exports) {
    this.model = model;
    setId("history");
    getStylesheets()
        .add(Objects.requireNonNull(HistoryView.class.getResource("history.css")).toExternalForm());
    EntryDetail detail = new EntryDetail(model);
    table.getSelectionModel().selectedItemProperty().subscribe(detail::show);
    table.setPlaceholder(
        new EmptyState(
            new Look(Feather.SEARCH, "Nothing matches", Tone.NEUTRAL),
            "No entry has all of these words.",
            Controls.button("Clear the search", null, () -> model.search().set(""))));
    SplitPane split = new SplitPane(table, Controls.scrolling(detail));
    split.setDividerPositions(0.645);
    split.setMinSize(0, 0);
    ready = new BorderPane(split, bar(exports), null, null, null);
    model.state().subscribe(state -> show());
    model.search().subscribe((before, after) -> show());
    model.shown().bind(sceneProperty().isNotNull());
  }

  private Node bar(Exports exports) {
    TextField search = Controls.withId("history-search", new TextField());
    search.setPromptText("Find a stack, host, person or commit");
    search.setAccessibleText("Search the history");
    search.textProperty().bindBidirectional(model.search());
    MenuButton export =
        new MenuButton(
            "Export",
            new Icon(Feather.DOWNLOAD),
            Controls.menuItem(
                "As CSV…",
                Feather.GRID,
                () -> exports.save(this, "history.csv", HistoryCsv.of(model.found()))),
            Controls.menuItem(
                "As JSON…",
                Feather.CODE,
                () ->
                    exports.save(
                        this, "history.json", Json.pretty(EntryJson.document(model.found())))));
    return Controls.styled(new HBox(search, count, new Spacer(), export), "history-bar");
  }

  private void show() {
    HistoryViewModel.State state = model.state().getValue();
    List<Entry> all = state.entries();
    if (state.failure() != null) {
      setCenter(
          new EmptyState(
              new Look(Feather.ALERT_OCTAGON, "The history could not be read", Tone.DANGER),
              state.failure(),
              Controls.button("Retry", Feather.REFRESH_CW, model::reload)));
    } else if (all == null) {
      setCenter(new EmptyState(new Look(Feather.LOADER, "Reading the history…", Tone.NEUTRAL), ""));
    } else if (all.isEmpty()) {
      setCenter(
          new EmptyState(
              new Look(Feather.CLOCK, "No sync yet", Tone.NEUTRAL),
              model.fleet().isRecorded()
                  ? "A recorded fleet cannot be changed, so it has no history."
                  : "Each sync of this workspace from this computer shows here, whether the window or a command made it. You can then roll back to it."));
    } else {
      List<Entry> found = model.found();
      table.show(found);
      count.setText(
          (found.size() < all.size() ? found.size() + " of " : "")
              + dev.driftline.app.ui.state.Words.count(all.size(), "sync"));
      setCenter(ready);
    }
  }
}
