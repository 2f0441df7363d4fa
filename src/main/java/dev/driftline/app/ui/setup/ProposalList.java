package dev.driftline.app.ui.setup;

import dev.driftline.app.setup.Proposal;
import dev.driftline.app.ui.kit.Controls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;

/** Proposed stacks, each with a tick for every host. Those on which it runs are ticked already. */
final class ProposalList extends ScrollPane {
  private final Map<Proposal, List<CheckBox>> ticks = new LinkedHashMap<>();

  /** {@code declared} gives the hosts on which the workspace has a proposal's folder already. */
  ProposalList(
      List<Proposal> proposals, List<String> hosts, Function<Proposal, Set<String>> declared) {
    getStyleClass().add("proposals");
    setFitToWidth(true);
    setContent(
        new VBox(
            proposals.stream()
                .map(proposal -> entry(proposal, hosts, declared.apply(proposal)))
                .toArray(Node[]::new)));
  }

  List<Proposal> chosen() {
    return ticks.entrySet().stream()
        .map(entry ->
            entry
                .getKey()
                .on(
                    entry.getValue().stream()
                        .filter(box -> box.isSelected() && !box.isDisable())
                        .map(CheckBox::getText)
                        .toList(),
                    ""))
        .filter(proposal -> !proposal.hosts().isEmpty())
        .toList();
  }

  private Node entry(Proposal proposal, List<String> hosts, Set<String> declared) {
    List<CheckBox> boxes = hosts.stream().map(CheckBox::new).toList();
    for (CheckBox box : boxes) {
      box.setMnemonicParsing(false);
      box.setSelected(proposal.hosts().contains(box.getText()) || declared.contains(box.getText()));
      box.setDisable(declared.contains(box.getText()));
      box.setAccessibleText(proposal.name() + " on " + box.getText());
    }
    ticks.put(proposal, boxes);
    String files =
        proposal.path()
            + "/"
            + (proposal.files().isEmpty() ? "" : " " + String.join(" + ", proposal.files()));
    String runs =
        proposal.hosts().isEmpty()
            ? ""
            : (proposal.swarm() ? "A swarm stack on " : "Runs on ")
                + String.join(", ", proposal.hosts())
                + ". ";
    return Controls.styled(
        new VBox(
            Controls.row(
                Controls.rigid(Controls.label(proposal.name(), "entry-name")),
                Controls.label(files, "mono", "muted")),
            Controls.paragraph(
                (declared.isEmpty() ? "" : "Declared on " + String.join(", ", declared) + ". ")
                    + runs
                    + proposal.evidence(),
                "muted"),
            Controls.styled(new FlowPane(boxes.toArray(Node[]::new)), "ticks")),
        "proposal");
  }
}
