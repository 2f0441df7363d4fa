package dev.driftline.app.ui.source;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.state.Words;
import dev.driftline.base.Ages;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.trust.Approvals;
import dev.driftline.desired.trust.SourceCommand;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;

/** Shows the exact commands that wait for approval, and those that have it. */
public record ApprovalDialog(SourcesViewModel model, Prompts prompts) {
  public void review() {
    Map<SourceCommand, CheckBox> boxes = new LinkedHashMap<>();
    List<Node> cards = new ArrayList<>();
    model
        .awaiting()
        .forEach((command, stacks) -> {
          CheckBox box = box(command.purpose().label() + " of " + String.join(", ", stacks), true);
          boxes.put(command, box);
          cards.add(card(box, command.line().reveal(), command.source()));
        });
    prompts.ask(
        "Let " + (cards.size() == 1 ? "this command" : "these commands") + " run on this computer?",
        "A command runs as you, with your files and keys. An approval covers this exact command in this source, "
            + "but not the scripts that it calls: whoever can change those can run them too.",
        list(cards),
        "Not now",
        new Prompts.Answer(
            "Approve",
            () -> model.approve(ticked(boxes), this::failed),
            Styles.ACCENT,
            Controls.BY_CLICK_ONLY));
  }

  public void manage() {
    model.approvals(this::manage, this::failed);
  }

  private void manage(List<Approvals.Approval> approvals) {
    if (approvals.isEmpty()) {
      prompts.ask(
          "No command is approved",
          "When a stack has a generator, or another command to run, Driftline shows it and asks first.",
          "Close");
      return;
    }
    Map<SourceCommand, CheckBox> boxes = new LinkedHashMap<>();
    List<Node> cards = new ArrayList<>();
    for (Approvals.Approval approval : approvals) {
      SourceCommand command = approval.command();
      CheckBox box =
          box(command.purpose().label() + ", approved " + Ages.since(approval.at()), false);
      boxes.put(command, box);
      cards.add(card(box, command.line().text(), command.source()));
    }
    prompts.ask(
        Words.count(approvals.size(), "approved command"),
        "These run on this computer without asking. Tick those that should ask again.",
        list(cards),
        "Close",
        new Prompts.Answer(
            "Revoke", () -> model.revoke(ticked(boxes), this::failed), Styles.DANGER));
  }

  /** A character that is invisible, or that reorders others, must not disguise a command. */
  static String visible(String command) {
    return Pattern.compile("[\\p{C}\\p{Z}&&[^\\n ]]")
        .matcher(command)
        .replaceAll(match -> "<U+%04X>".formatted(match.group().codePointAt(0)));
  }

  private static CheckBox box(String text, boolean ticked) {
    CheckBox box = new CheckBox(text);
    box.setMnemonicParsing(false);
    box.setSelected(ticked);
    return box;
  }

  private static Node card(CheckBox box, String command, String source) {
    return Controls.card(
        Controls.row(box),
        Controls.paragraph(visible(command), "mono", "command"),
        Controls.styled(new VBox(Controls.paragraph(source, "muted")), "card-footer"));
  }

  private static Node list(List<Node> cards) {
    ScrollPane list =
        Controls.scrolling(Controls.styled(new VBox(cards.toArray(Node[]::new)), "commands"));
    return Controls.styled(list, "command-list");
  }

  private static List<SourceCommand> ticked(Map<SourceCommand, CheckBox> boxes) {
    return boxes.entrySet().stream()
        .filter(each -> each.getValue().isSelected())
        .map(Map.Entry::getKey)
        .toList();
  }

  private void failed(DriftlineException error) {
    prompts.ask("The approvals were not changed", error.getMessage(), "Close");
  }
}
