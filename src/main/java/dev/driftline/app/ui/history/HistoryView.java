package dev.driftline.app.ui.history;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.base.Json;
import dev.driftline.base.Worded;
import dev.driftline.feature.export.HistoryCsv;
import dev.driftline.feature.export.TimelineCsv;
import dev.driftline.feature.history.EntryJson;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.EventJson;
import dev.driftline.feature.timeline.Reason;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/**
 * The workspace's timeline: a strip for each stack, the changes and syncs, and the selected one in
 * full.
 */
public final class HistoryView extends BorderPane {
  private final HistoryViewModel model;
  private final EventTable table;
  private final StripList strips;
  private final Label count = Controls.label("", "muted");
  private final Node ready;

  public HistoryView(HistoryViewModel model, Exports exports) {
    this.model = model;
    setId("history");
    getStylesheets()
        .add(Objects.requireNonNull(HistoryView.class.getResource("history.css")).toExternalForm());
    table = new EventTable(model);
    strips = new StripList(model);
    EntryDetail detail = new EntryDetail(model);
    table.getSelectionModel().selectedItemProperty().subscribe(detail::show);
    table.setPlaceholder(
        new EmptyState(
            new Look(Feather.SEARCH, "Nothing matches", Tone.NEUTRAL),
            "No change or sync passes these filters.",
            Controls.button("Clear the filters", null, model::clearFilters)));
    SplitPane split = new SplitPane(table, Controls.scrolling(detail));
    split.setDividerPositions(0.7);
    split.setMinSize(0, 0);
    ready = new BorderPane(split, new VBox(bar(exports), strips), null, null, null);
    setMinSize(0, 0);
    heightProperty().subscribe(height -> strips.fitInto(height.doubleValue()));
    model.state().subscribe(state -> show());
    model.onFilterChange(this::show);
    model.shown().bind(sceneProperty().isNotNull());
  }

  private Node bar(Exports exports) {
    TextField search = Controls.withId("history-search", new TextField());
    search.setPromptText("Find a stack, field, person or commit");
    search.setAccessibleText("Search the history");
    search.textProperty().bindBidirectional(model.search());
    HBox topics = Controls.rigid(new HBox(2));
    for (EventFilter.Topic topic : EventFilter.Topic.values()) {
      ToggleButton chip =
          Controls.withId(
              "history-" + topic.word(), new ToggleButton("", new Label(topic.label())));
      chip.getStyleClass().setAll("chip", Tone.ACCENT.styleClass());
      chip.setAccessibleText(topic.label());
      model.topic().subscribe(chosen -> chip.setSelected(chosen == topic));
      chip.setOnAction(_ -> {
        model.topic().set(topic);
        chip.setSelected(true);
      });
      topics.getChildren().add(chip);
    }
    topics.setAlignment(Pos.CENTER_LEFT);
    MenuButton side = new MenuButton();
    side.textProperty()
        .bind(
            model.side().map(chosen -> EventTable.side(chosen) + " changed").orElse("Either side"));
    side.getItems().add(choice("Either side", () -> model.side().set(null)));
    Stream.of(Reason.Side.values())
        .forEach(each ->
            side.getItems()
                .add(choice(EventTable.side(each) + " changed", () -> model.side().set(each))));
    MenuButton period = new MenuButton();
    period.textProperty().bind(model.period().map(Worded::label));
    Stream.of(EventFilter.Period.values())
        .forEach(
            each -> period.getItems().add(choice(each.label(), () -> model.period().set(each))));
    MenuButton export =
        new MenuButton(
            "Export",
            new Icon(Feather.DOWNLOAD),
            Controls.menuItem(
                "These events as CSV…",
                Feather.GRID,
                () -> exports.save(this, "timeline.csv", TimelineCsv.of(model.found()))),
            Controls.menuItem(
                "These events as JSON…",
                Feather.CODE,
                () ->
                    exports.save(
                        this, "timeline.json", Json.pretty(EventJson.document(model.found())))),
            new SeparatorMenuItem(),
            Controls.menuItem(
                "Their syncs in full, as CSV…",
                Feather.GRID,
                () -> exports.save(this, "history.csv", HistoryCsv.of(model.foundSyncs()))),
            Controls.menuItem(
                "Their syncs in full, as JSON…",
                Feather.CODE,
                () ->
                    exports.save(
                        this,
                        "history.json",
                        Json.pretty(EntryJson.document(model.foundSyncs())))));
    Stream.of(side, period, export)
        .forEach(menu -> Controls.rigid(Controls.styled(menu, Styles.FLAT)));
    return Controls.styled(
        new HBox(search, topics, side, period, new Spacer(), Controls.rigid(count), export),
        "history-bar");
  }

  private static MenuItem choice(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setOnAction(_ -> action.run());
    return item;
  }

  private void show() {
    HistoryViewModel.State state = model.state().getValue();
    int all = model.all().size();
    if (state.failure() != null) {
      setCenter(
          new EmptyState(
              new Look(Feather.ALERT_OCTAGON, "The history could not be read", Tone.DANGER),
              state.failure(),
              Controls.button("Retry", Feather.REFRESH_CW, model::reload)));
    } else if (state.contents() == null) {
      setCenter(new EmptyState(new Look(Feather.LOADER, "Reading the history…", Tone.NEUTRAL), ""));
    } else if (all == 0) {
      setCenter(
          new EmptyState(
              new Look(Feather.CLOCK, "Nothing recorded yet", Tone.NEUTRAL),
              "Each change that this window or \"driftline watch\" sees shows here. So does each sync from this computer, which you can then undo."));
    } else {
      List<Event> found = model.found();
      table.show(found);
      strips.show(model.strips());
      count.setText(
          (found.size() < all ? found.size() + " of " : "")
              + dev.driftline.app.ui.state.Words.count(all, "event"));
      setCenter(ready);
    }
  }
}
