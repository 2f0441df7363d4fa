package dev.driftline.app.ui.console;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.MenuItem;
import org.kordamp.ikonli.Ikon;

/**
 * Something to do with the selected row.
 *
 * @param shortcut empty for none
 * @param run empty while it does not apply
 */
record RowAction(
    String title, Ikon icon, String shortcut, ObservableValue<Optional<Runnable>> run) {
  MenuItem menuItem(boolean withShortcut, ObservableValue<Boolean> blocked) {
    MenuItem item =
        Controls.menuItem(
            title,
            icon,
            withShortcut ? shortcut : "",
            blocked,
            () -> run.getValue().ifPresent(Runnable::run));
    item.disableProperty().bind(run.map(Optional::isEmpty));
    return item;
  }

  Button button() {
    Button button =
        Controls.button(
            title, icon, () -> run.getValue().ifPresent(Runnable::run), Styles.FLAT, "compact");
    return Controls.shownWhen(run.map(Optional::isPresent), button);
  }
}
