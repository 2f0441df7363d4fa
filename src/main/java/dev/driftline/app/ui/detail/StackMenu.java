package dev.driftline.app.ui.detail;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.plan.Goal;
import dev.driftline.mode.Modes;
import java.util.List;
import java.util.Optional;
import javafx.collections.FXCollections;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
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
            Controls.menuItem(
                "Retire…", Feather.TRASH_2, () -> model.plan(stack.id(), new Goal.Down())));
    if (Modes.of(stack).makesContainers()) {
      menu.getItems()
          .addAll(
              0,
              List.of(
                  Controls.menuItem(
                      "Back up…",
                      Feather.ARCHIVE,
                      () -> model.plan(stack.id(), new Goal.BackedUp(false))),
                  Controls.menuItem("Move to host…", Feather.TRUCK, () -> askForHost(stack.id())),
                  new SeparatorMenuItem()));
    }
    menu.setId("stack-menu");
    menu.getStyleClass().addAll(Styles.BUTTON_ICON, Tweaks.NO_ARROW);
    menu.setAccessibleText("More for this stack");
    menu.disableProperty().bind(model.fleet().pinned());
    return Controls.explained(menu, "Back up, move, park or retire this stack");
  }

  private void askForHost(StackId stack) {
    List<String> hosts = model.otherHosts(stack);
    String title = "Move " + stack + " to another host";
    if (hosts.isEmpty()) {
      prompts.ask(
          title,
          "The workspace has no other host that it could move to. Add one under Workspace.",
          "Close");
      return;
    }
    ChoiceBox<String> host =
        Controls.withId("move-host", new ChoiceBox<>(FXCollections.observableArrayList(hosts)));
    host.setValue(hosts.getFirst());
    prompts.ask(
        title,
        "It stops here, its data is copied, and it starts there. Once it is healthy, the workspace file is changed. The old data stays where it is. You read the plan first.",
        Sheet.field("New host", host),
        "Cancel",
        new Prompts.Answer(
            "Plan the move",
            () -> model.plan(stack, new Goal.Moved(host.getValue())),
            Styles.ACCENT));
  }

  private void ask(StackConfig stack) {
    String verb = stack.parked() ? "Unpark" : "Park";
    String state = stack.parked() ? "running" : "stopped";

    String effect =
        "This writes \"state: %s\" into the workspace file, and opens the plan that %s the stack. Its data stays."
            .formatted(state, stack.parked() ? "starts" : "stops");
    new WorkspaceQuestion(model.fleet(), prompts)
        .ask(verb, stack.id(), effect, (_, failed) -> model.set(stack.id(), state, failed));
  }
}
