package dev.driftline.app.ui.palette;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A search box over the commands that apply now. */
public final class Palette extends VBox {
  private final TextField search = new TextField();
  private final ListView<Command> list = Controls.styled(new ListView<>(), Tweaks.EDGE_TO_EDGE);

  public Palette(List<Command> commands, Runnable close) {
    setId("palette");
    getStyleClass().addAll("overlay", "palette");
    search.setPromptText("Type a command, or the name of a stack or service");
    search.setAccessibleText("Command");
    list.setAccessibleText("Commands");
    list.setFocusTraversable(false);
    list.setFixedCellSize(32);
    list.setPlaceholder(Controls.label("Nothing matches", "muted"));
    list.setCellFactory(_ ->
        new ListCell<>() {
          @Override
          protected void updateItem(@Nullable Command command, boolean empty) {
            super.updateItem(command, empty);
            setPrefWidth(0); // or a long title would bring a scroll bar
            setGraphic(
                command == null
                    ? null
                    : Controls.row(
                        new Label(command.title()),
                        new Spacer(),
                        Controls.rigid(Controls.label(command.hint(), "muted"))));
            setAccessibleText(command == null ? null : command.title());
          }
        });
    search
        .textProperty()
        .subscribe(typed -> {
          list.getItems().setAll(Command.matching(commands, typed));
          move(0);
        });
    Runnable run =
        () ->
            Optional.ofNullable(list.getSelectionModel().getSelectedItem())
                .ifPresent(command -> {
                  close.run();
                  Platform.runLater(command.action()); // once the focus is back
                });
    list.setOnMouseClicked(event -> run.run());
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (event.getCode() == KeyCode.ENTER) {
            run.run();
            event.consume();
          } else if (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN) {
            move(
                list.getSelectionModel().getSelectedIndex()
                    + (event.getCode() == KeyCode.UP ? -1 : 1));
            event.consume();
          }
        });
    getChildren().addAll(search, list);
  }

  /** The enabled items of a menu, and of the menus within it. */
  public static Stream<Command> commandsOf(List<MenuItem> items, String prefix) {
    return items.stream()
        .filter(item -> item.getText() != null && !item.isDisable() && item.isVisible())
        .flatMap(item ->
            item instanceof Menu menu
                ? commandsOf(menu.getItems(), menu.getText() + ": ")
                : Stream.of(
                    new Command(
                        prefix + item.getText(),
                        item.getAccelerator() == null ? "" : item.getAccelerator().getDisplayText(),
                        () -> fire(item))));
  }

  private static void fire(MenuItem item) {
    if (item instanceof RadioMenuItem choice) {
      choice.setSelected(true);
    }
    item.fire();
  }

  @Override
  public void requestFocus() {
    search.requestFocus();
  }

  private void move(int row) {
    if (row >= 0 && row < list.getItems().size()) {
      list.getSelectionModel().select(row);
      list.scrollTo(Math.max(0, row - 5));
    }
  }
}
