package dev.driftline.app.ui.dock;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.history.Exports;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** One tab's lines, the tools that go beside the tabs, and a line that says how it is going. */
final class LogPage extends BorderPane {
  final HBox tools;
  private final CustomTextField search = Controls.withId("log-search", new CustomTextField());

  LogPage(LogViewModel model, boolean severalHosts, Exports exports) {
    search.setPromptText("Find in the log");
    search.setAccessibleText(search.getPromptText());
    search.setLeft(new Icon(Feather.SEARCH));
    search.textProperty().bindBidirectional(model.search);
    Button pause =
        Controls.button(
            "", null, () -> model.paused.set(!model.paused.get()), Styles.FLAT, "compact");
    Icon pauseIcon = new Icon(Feather.PAUSE);
    pause.setGraphic(pauseIcon);
    model.paused.subscribe(paused -> {
      pause.setText(paused ? "Resume" : "Pause");
      pauseIcon.show(paused ? Feather.PLAY : Feather.PAUSE);
    });
    Button save =
        Controls.button(
            "Save…",
            Feather.DOWNLOAD,
            () ->
                exports.save(
                    this,
                    model.title().replaceAll("[^\\w.-]+", "-") + ".log",
                    LogViewModel.asText(model.lines())),
            Styles.FLAT,
            "compact");
    tools =
        Controls.rigid(
            Controls.row(search, pause, Controls.explained(save, "Save the lines that are shown")));
    if (severalHosts) {
      CheckBox allHosts = new CheckBox("All hosts");
      allHosts.selectedProperty().bindBidirectional(model.allHosts);
      tools.getChildren().addFirst(allHosts);
    }
    Label status = Controls.label("", "status");
    model.status().subscribe(text -> Controls.explained(status, text).setText(text));
    model.troubled().subscribe(troubled -> Controls.inState(status, "troubled", troubled));
    Label count = Controls.rigid(Controls.label("", "muted"));
    count.textProperty().bind(model.count());
    LogList lines = new LogList(model);
    lines.addEventHandler(
        KeyEvent.KEY_TYPED,
        event -> {
          if (!event.isShortcutDown() && event.getCharacter().matches("\\P{Cntrl}+")) {
            search.requestFocus();
            search.appendText(event.getCharacter().equals("/") ? "" : event.getCharacter());
            event.consume();
          }
        });
    setCenter(lines);
    setBottom(
        Controls.styled(
            new HBox(
                Controls.copyable(status, status::getText),
                new Spacer(),
                count,
                Controls.rigid(Controls.label("! is standard error", "muted")),
                Controls.rigid(Controls.label("Secrets are masked", "muted"))),
            "dock-footer"));
    model.shown.bind(sceneProperty().isNotNull());
  }

  void focusSearch() {
    search.requestFocus();
    search.selectAll();
  }

  /**
   * Typing there goes on in the search box, whose blinking caret would keep an idle window drawing.
   */
  void focusLines() {
    getCenter().requestFocus();
  }
}
