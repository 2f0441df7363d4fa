package dev.driftline.app.ui.detail;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.desired.workspace.StackConfig;
import java.util.Optional;
import javafx.scene.control.MenuButton;
import org.kordamp.ikonli.feather.Feather;

/** What can be done to a whole stack besides a sync. */
record StackMenu(ParkingViewModel model, Prompts prompts) {
  Optional<MenuButton> of(Subject subject) {
    return model.stackOf(subject).map(this::menu);
  }

  private MenuButton menu(StackConfig stack) {
    MenuButton menu =
        new MenuButton(
            "",
            new Icon(Feather.MORE_HORIZONTAL),
            stack.parked()
                ? Controls.menuItem("Unpark…", Feather.PLAY, () -> ask(stack))
                : Controls.menuItem("Park…", Feather.PAUSE, () -> ask(stack)),
            Controls.menuItem("Retire…", Feather.TRASH_2, () -> model.retire(stack.id())));
    menu.setId("stack-menu");
    menu.getStyleClass().addAll(Styles.BUTTON_ICON, Tweaks.NO_ARROW);
    menu.setAccessibleText("Park or retire");
    menu.disableProperty().bind(model.fleet().pinned());
    return Controls.explained(menu, "Park or retire this stack");
  }

  private void ask(StackConfig stack) {
    String verb = stack.parked() ? "Unpark" : "Park";
    String state = stack.parked() ? "running" : "stopped";

    String effect =
        "This writes \"state: %s\" into the workspace file, and opens the plan that %s the stack. Its data stays."
            .formatted(state, stack.parked() ? "starts" : "stops");
    new WorkspaceQuestion(model.fleet(), prompts)
        .ask(
            verb, stack.id(), effect, (file, failed) -> model.set(file, stack.id(), state, failed));
  }
}
