package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Words;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What the pane shows while nothing is selected: the stacks that need attention. */
final class AttentionList extends VBox {
  private static final int MOST_LISTED = 20;

  /** All that a line shows. */
  private record Line(List<String> path, SyncState sync, boolean degraded) {
    static Line of(Subject subject) {
      return new Line(
          subject.path(), subject.sync(), subject.health().equals(Optional.of(Health.DEGRADED)));
    }
  }

  private record Placeholder(Look look, String explanation) {}

  private final DetailViewModel model;
  private final VBox lines = Controls.styled(new VBox(), "subject-lines");
  private final Label more = Controls.paragraph("", "muted");
  private final Node list;
  private Map<Line, Node> listed = Map.of();
  private @Nullable Placeholder placeholder;

  AttentionList(DetailViewModel model) {
    this.model = model;
    list =
        Controls.scrolling(
            Controls.styled(
                new VBox(
                    Controls.label("Needs attention", "headline"),
                    Controls.paragraph(
                        "Select a row to see desired beside actual, field by field.", "muted"),
                    lines,
                    Controls.shownWhen(more.textProperty().isNotEmpty(), more)),
                "page"));
    model.fleet().hosts().subscribe(this::update);
  }

  private void update(List<HostState> hosts) {
    List<Subject> needingAttention = new ArrayList<>();
    hosts.stream()
        .filter(host -> host.error().isPresent())
        .forEach(host -> needingAttention.add(new Subject.OfHost(host)));
    for (HostState host : hosts) {
      for (StackReport stack : host.error().isEmpty() ? host.stacks() : List.<StackReport>of()) {
        if (needsAttention(stack)) {
          needingAttention.add(new Subject.OfStack(stack));
        }
      }
    }
    if (needingAttention.isEmpty()) {
      show(placeholder(model.fleet()));
    } else {
      show(needingAttention);
    }
  }

  private void show(List<Subject> needingAttention) {
    Map<Line, Node> next = new LinkedHashMap<>();
    for (Subject subject :
        needingAttention.subList(0, Math.min(needingAttention.size(), MOST_LISTED))) {
      Line line = Line.of(subject);
      next.put(
          line,
          Objects.requireNonNullElseGet(
              listed.get(line),
              () -> new SubjectLine(subject, String.join(" / ", line.path()), model.selection())));
    }
    listed = next;
    List<Node> nodes = List.copyOf(next.values());
    if (!lines.getChildren().equals(nodes)) {
      lines.getChildren().setAll(nodes);
    }
    int rest = needingAttention.size() - nodes.size();
    more.setText(rest == 0 ? "" : rest + " more. The counts above the tree lead to them all.");
    if (!getChildren().contains(list)) {
      placeholder = null;
      getChildren().setAll(list);
    }
  }

  private void show(Placeholder next) {
    if (!next.equals(placeholder)) {
      placeholder = next;
      EmptyState page = new EmptyState(next.look(), next.explanation());
      VBox.setVgrow(page, Priority.ALWAYS);
      getChildren().setAll(page);
    }
  }

  private static boolean needsAttention(StackReport stack) {
    return (stack.sync() != SyncState.IN_SYNC && stack.sync() != SyncState.UNMANAGED)
        || stack.health() == Health.DEGRADED;
  }

  private static Placeholder placeholder(FleetViewModel fleet) {
    if (fleet.hosts().getValue().stream().anyMatch(host -> host.report() == null)) {
      return new Placeholder(
          new Look(Feather.LOADER, "Reading the hosts…", Tone.NEUTRAL),
          "Each appears as it answers.");
    }
    long declared = fleet.stacks().stream().filter(stack -> stack.source() != null).count();
    return declared == 0
        ? new Placeholder(
            new Look(Feather.COLUMNS, "Nothing to compare yet", Tone.NEUTRAL),
            "No Compose project with its files was found. Add a host or compose files under Workspace.")
        : new Placeholder(
            new Look(Feather.CHECK_CIRCLE, "Everything is in sync", Tone.SUCCESS),
            "No drift in "
                + Words.count(declared, "stack")
                + ". Select a row to see what was compared.");
  }
}
