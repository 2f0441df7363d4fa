package dev.driftline.app.ui;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.history.Exports;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.state.FleetViewModel;
import java.util.stream.Stream;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.RadioMenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.ToggleGroup;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Every action that is not tied to one control, with its shortcut. */
final class MainMenu extends MenuButton {
  MainMenu(
      Models models,
      WorkspaceActions workspaces,
      Themes themes,
      Exports exports,
      Runnable find,
      Runnable checkForUpdates) {
    setId("menu");
    setGraphic(new Icon(Feather.MENU));
    setAccessibleText("Menu");
    getStyleClass().addAll(Styles.FLAT, Styles.BUTTON_ICON, Tweaks.NO_ARROW);
    FleetViewModel fleet = models.fleet();
    MenuItem open =
        item("Open workspace…", Feather.FOLDER, "Shortcut+O", workspaces::chooseWorkspace);
    MenuItem demo =
        Controls.menuItem("Open the demo fleet", Feather.PLAY_CIRCLE, workspaces::openDemo);
    MenuItem updates =
        item("Check for image updates", Feather.ARROW_UP_CIRCLE, "Shortcut+U", checkForUpdates);
    // These open a plan. No shortcut applies one.
    MenuItem sync =
        item("Sync the selection…", Feather.ZAP, "Shortcut+S", () -> models.detail().plan(false));
    MenuItem redeploy =
        item(
            "Redeploy the selection…",
            Feather.REPEAT,
            "Shortcut+Shift+S",
            () -> models.detail().plan(true));
    Stream.of(open, demo, sync, redeploy)
        .forEach(item -> item.disableProperty().bind(fleet.pinned()));
    updates.disableProperty().bind(fleet.hasNoImagesToCheck());
    getItems()
        .addAll(
            open,
            demo,
            new SeparatorMenuItem(),
            item("Refresh", Feather.REFRESH_CW, "F5", fleet::refresh),
            updates,
            item("Find", Feather.SEARCH, "Shortcut+F", find),
            item(
                "Export a drift report…",
                Feather.DOWNLOAD,
                "Shortcut+Shift+E",
                () -> exports.saveDriftReport(this)),
            new SeparatorMenuItem(),
            sync,
            redeploy,
            new SeparatorMenuItem(),
            themeMenu(themes));
  }

  /** The menu is disabled while a question covers it. */
  private MenuItem item(String text, Ikon icon, String shortcut, Runnable action) {
    return Controls.menuItem(text, icon, shortcut, disabledProperty(), action);
  }

  private static Menu themeMenu(Themes themes) {
    Menu menu = new Menu("Theme", new Icon(Feather.MOON));
    ToggleGroup group = new ToggleGroup();
    for (Themes.Choice choice : Themes.Choice.values()) {
      RadioMenuItem item = new RadioMenuItem(choice.label());
      item.setToggleGroup(group);
      item.setSelected(choice == themes.choice().get());
      item.setOnAction(event -> themes.choice().set(choice));
      menu.getItems().add(item);
    }
    return menu;
  }
}
