package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.swarm.SwarmLooks;
import dev.driftline.app.ui.swarm.Timeline;
import dev.driftline.app.ui.sync.PlanChoice;
import dev.driftline.drift.report.swarm.RolloutReport;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import dev.driftline.drift.report.swarm.TaskReport;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import org.kordamp.ikonli.feather.Feather;

/** Each swarm service with its tasks per node, its rollout, and the history of its slots. */
record TasksTab(DetailViewModel model) implements DetailTab {

  @Override
  public boolean appliesTo(Subject subject) {
    return !SwarmLooks.services(subject).isEmpty();
  }

  @Override
  public List<Node> page(Subject subject) {
    return SwarmLooks.services(subject).stream()
        .sorted(
            Comparator.comparing((Subject.OfService part) -> part.service().health()).reversed())
        .map(this::card)
        .toList();
  }

  private Node card(Subject.OfService part) {
    SwarmServiceReport service = Objects.requireNonNull(part.service().swarm());
    HBox heading =
        Controls.row(
            Controls.link(
                part.name(), Look.typeOf(part).icon(), () -> model.selection().select(part)),
            Controls.label(
                service.mode() + ", " + service.up() + " of " + service.wanted() + " up",
                "muted",
                "small-print"),
            new Spacer(),
            Controls.rigid(Look.of(part.service().health()).badge()));
    List<Node> parts = new ArrayList<>();
    RolloutReport rollout = service.rollout();
    if (rollout != null && rollout.state() != RolloutReport.State.COMPLETED) {
      parts.add(progress(rollout));
    }
    if (service.paused() && part.declared() && !part.orphan()) {
      parts.add(
          Controls.button(
              "Clear the pause…",
              Feather.PLAY,
              () -> model.planWith(part.stack().id(), Set.of(part.name()), PlanChoice.RESUME),
              "compact"));
    }
    FlowPane nodes = perNode(service);
    if (!nodes.getChildren().isEmpty()) {
      parts.add(nodes);
    }
    parts.add(
        service.tasks().isEmpty() ? Controls.label("No tasks.", "muted") : new Timeline(service));
    service.tasks().stream()
        .filter(task -> !task.error().isEmpty() && task.phase() != TaskReport.Phase.STOPPED)
        .max(Comparator.comparing(TaskReport::since))
        .ifPresent(task -> parts.add(Controls.paragraph("Last error: " + task.error(), "muted")));
    return SwarmLooks.card(heading, parts);
  }

  private static Node progress(RolloutReport rollout) {
    ProgressBar bar =
        Controls.styled(
            new ProgressBar((double) rollout.updated() / Math.max(1, rollout.total())),
            Styles.SMALL);
    String count = rollout.updated() + " of " + rollout.total();
    bar.setAccessibleText(count + " tasks updated");
    bar.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(bar, Priority.ALWAYS);
    Look look = SwarmLooks.of(rollout.state());
    return Controls.styled(
        Controls.row(
            Controls.rigid(look.badge()), bar, Controls.rigid(Controls.label(count, "muted"))),
        "rollout",
        look.tone().styleClass());
  }

  private static FlowPane perNode(SwarmServiceReport service) {
    FlowPane chips = Controls.styled(new FlowPane(), "chips");
    service.tasks().stream()
        .filter(task -> task.phase().live())
        .collect(Collectors.groupingBy(TaskReport::node, TreeMap::new, Collectors.counting()))
        .forEach((node, count) ->
            chips
                .getChildren()
                .add(
                    (node.isEmpty()
                            ? new Look(Feather.CLOCK, "no node ×" + count, Tone.WARNING)
                            : new Look(Feather.SERVER, node + " ×" + count, Tone.NEUTRAL))
                        .pill()));
    return chips;
  }
}
