package dev.driftline.app.ui.swarm;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.Words;
import dev.driftline.base.Amounts;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import dev.driftline.drift.report.swarm.TaskReport;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;

/**
 * A lane for each slot, with a bar for each of its tasks. Recent time is stretched, so that a
 * minute of churn still shows beside a month of calm.
 */
public final class Timeline extends GridPane {
  private static final int MOST_LANES = 24;
  private static final double NARROWEST_BAR = 5;
  private static final double MARKED_FROM = 12;

  /** Ages well below this are drawn almost to scale. */
  private static final double EVEN_SECONDS = 60;

  private final Instant now;
  private final double span;

  public Timeline(SwarmServiceReport service) {
    getStyleClass().add("timeline");
    now = service.asOf();
    Instant first =
        service.tasks().stream()
            .map(TaskReport::created)
            .min(Comparator.naturalOrder())
            .orElse(now);
    span = Math.max(stretched(first), Double.MIN_NORMAL);
    Map<String, List<TaskReport>> slots =
        service.tasks().stream()
            .collect(
                Collectors.groupingBy(TaskReport::slot, LinkedHashMap::new, Collectors.toList()));
    List<List<TaskReport>> shown =
        slots.values().stream()
            .sorted(
                Comparator.comparing(slot ->
                    slots.size() > MOST_LANES
                        && slot.stream()
                            .noneMatch(task -> task.phase() == TaskReport.Phase.FAILED)))
            .limit(MOST_LANES)
            .toList();
    for (List<TaskReport> slot : shown) {
      TaskReport latest =
          slot.stream()
              .filter(task -> task.phase() == TaskReport.Phase.RUNNING)
              .findFirst()
              .orElse(slot.getLast());
      addRow(
          getRowCount(),
          Controls.rigid(Controls.label(latest.slot(), "muted")),
          new Lane(slot),
          Controls.rigid(SwarmLooks.of(latest.phase()).badge()));
    }
    add(
        Controls.styled(
            Controls.row(
                Controls.label(Amounts.roughly(Duration.between(first, now)) + " ago", "muted"),
                new Spacer(),
                Controls.label("now", "muted")),
            "axis"),
        1,
        getRowCount());
    if (slots.size() > shown.size()) {
      add(
          Controls.label("and " + Words.count(slots.size() - shown.size(), "more slot"), "muted"),
          1,
          getRowCount());
    }
  }

  private double stretched(Instant then) {
    return Math.log1p(Math.max(0, Duration.between(then, now).toMillis()) / 1000.0 / EVEN_SECONDS);
  }

  private final class Lane extends Pane {
    private final List<TaskReport> tasks;

    Lane(List<TaskReport> tasks) {
      this.tasks = tasks;
      getStyleClass().add("lane");
      setHgrow(this, Priority.ALWAYS);
      tasks.forEach(task -> getChildren().add(bar(task)));
    }

    /** From the newest back, so that bars too short to see push older ones aside. */
    @Override
    protected void layoutChildren() {
      double limit = getWidth();
      for (int i = tasks.size() - 1; i >= 0; i--) {
        TaskReport task = tasks.get(i);
        double end = Math.min(limit, task.phase().live() ? getWidth() : x(task.since()));
        double start = Math.min(x(task.created()), end - NARROWEST_BAR);
        start = Math.max(start, i * (NARROWEST_BAR + 2));
        end = Math.max(end, start + NARROWEST_BAR);
        Label bar = (Label) getChildren().get(i);
        bar.getGraphic().setVisible(end - start >= MARKED_FROM && !task.phase().live());
        bar.resizeRelocate(
            snapPositionX(start), 0, snapPositionX(end) - snapPositionX(start), getHeight());
        limit = start - 2;
      }
    }

    private double x(Instant time) {
      return getWidth() * (1 - stretched(time) / span);
    }

    private Label bar(TaskReport task) {
      Look look = SwarmLooks.of(task.phase());
      String story =
          look.word()
              + (task.node().isEmpty() ? "" : " on " + task.node())
              + ", "
              + Amounts.roughly(Duration.between(task.since(), now))
              + " ago"
              + (task.current() ? "" : ", with an earlier spec")
              + (task.error().isEmpty() ? "" : ": " + task.error());
      Label bar =
          Controls.styled(
              new Label("", new Icon(look.icon())),
              "task-bar",
              look.tone().styleClass(),
              task.phase().word());
      bar.setManaged(false);
      return Controls.explained(bar, story);
    }
  }
}
