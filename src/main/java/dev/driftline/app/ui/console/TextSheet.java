package dev.driftline.app.ui.console;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.state.Words;
import java.util.List;
import java.util.Locale;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.collections.transformation.FilteredList;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Lines of text over the window, to search and to copy. */
final class TextSheet extends VBox {
  private final TextField search = new TextField();
  private final ListView<String> list;

  TextSheet(
      String title, ObservableList<String> lines, ObservableValue<String> status, Runnable close) {
    setId("text-sheet");
    getStyleClass().addAll("overlay", "text-sheet");
    FilteredList<String> matching = lines.filtered(null);
    list = Controls.styled(new ListView<>(matching), "lines", "mono", Tweaks.EDGE_TO_EDGE);
    list.setAccessibleText(title);
    list.setFixedCellSize(19);
    list.getSelectionModel().setSelectionMode(SelectionMode.MULTIPLE);
    Label empty = Controls.label("", "muted");
    empty
        .textProperty()
        .bind(search.textProperty().map(text -> text.isEmpty() ? "No lines" : "No line matches"));
    list.setPlaceholder(empty);
    VBox.setVgrow(list, Priority.ALWAYS);

    search.setId("sheet-search");
    search.setPromptText("Show lines that contain…");
    search.setAccessibleText("Show lines that contain");
    search
        .textProperty()
        .subscribe(text -> {
          String wanted = text.toLowerCase(Locale.ROOT);
          matching.setPredicate(line -> line.toLowerCase(Locale.ROOT).contains(wanted));
        });
    Label count = Controls.rigid(Controls.label("", "muted"));
    count
        .textProperty()
        .bind(
            Bindings.createStringBinding(
                () ->
                    (matching.size() == lines.size() ? "" : matching.size() + " of ")
                        + Words.count(lines.size(), "line"),
                matching,
                lines));
    Label state = Controls.paragraph("", "muted");
    state.textProperty().bind(status);
    HBox tools =
        Controls.row(
            Controls.label("Find", "muted"),
            search,
            Controls.explained(
                Controls.button("Copy", Feather.COPY, this::copy),
                "Copy the selected lines, or all that are shown"),
            Controls.button("Close", null, close));
    getChildren()
        .addAll(
            Controls.styled(
                new HBox(Controls.label(title, "title"), new Spacer(), tools), "plan-heading"),
            list,
            Controls.styled(
                new HBox(
                    state,
                    new Spacer(),
                    count,
                    Controls.rigid(Controls.label("Secrets are masked", "muted"))),
                "plan-footer"));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (KeyCombination.valueOf("Shortcut+F").match(event)) {
            search.requestFocus();
          } else if (KeyCombination.valueOf("Shortcut+C").match(event) && list.isFocused()) {
            copy();
          }
        });
  }

  /** Scrolls to the last line once the lines arrive. */
  TextSheet atEnd() {
    list.getItems()
        .subscribe(() -> Platform.runLater(() -> list.scrollTo(list.getItems().size() - 1)));
    return this;
  }

  @Override
  public void requestFocus() {
    search.requestFocus();
  }

  private void copy() {
    List<String> selected = list.getSelectionModel().getSelectedItems();
    Controls.copy(String.join("\n", selected.isEmpty() ? list.getItems() : selected));
  }
}
