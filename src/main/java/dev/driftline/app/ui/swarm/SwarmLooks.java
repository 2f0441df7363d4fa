package dev.driftline.app.ui.swarm;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.swarm.NodeReport;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.drift.report.swarm.RolloutReport;
import dev.driftline.drift.report.swarm.TaskReport;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** How the states of a swarm are shown. */
public final class SwarmLooks {
  private SwarmLooks() {}

  public static Look of(TaskReport.Phase phase) {
    String word = phase.label();
    return switch (phase) {
      case PENDING -> new Look(Feather.CLOCK, word, Tone.WARNING);
      case STARTING -> new Look(Feather.LOADER, word, Tone.ACCENT);
      case RUNNING -> new Look(Feather.PLAY, word, Tone.SUCCESS);
      case FINISHED -> new Look(Feather.CHECK, word, Tone.SUCCESS);
      case STOPPED -> new Look(Feather.SQUARE, word, Tone.NEUTRAL);
      case FAILED -> new Look(Feather.X, word, Tone.DANGER);
      case LOST -> new Look(Feather.WIFI_OFF, word, Tone.DANGER);
    };
  }

  public static Look of(RolloutReport.State state) {
    return switch (state) {
      case UPDATING -> new Look(Feather.LOADER, "Updating", Tone.ACCENT);
      case COMPLETED -> new Look(Feather.CHECK, "Updated", Tone.NEUTRAL);
      case PAUSED -> new Look(Feather.PAUSE, "Update paused", Tone.WARNING);
      case ROLLBACK_PAUSED -> new Look(Feather.PAUSE, state.label(), Tone.WARNING);
      case ROLLING_BACK, ROLLED_BACK -> new Look(Feather.ROTATE_CCW, state.label(), Tone.WARNING);
    };
  }

  public static Look of(NodeReport node) {
    if (!node.ready()) {
      return new Look(
          Feather.WIFI_OFF, node.state().equals("down") ? "Down" : "Not ready", Tone.DANGER);
    }
    return switch (node.availability()) {
      case "drain" -> new Look(Feather.LOG_OUT, "Drained", Tone.WARNING);
      case "pause" -> new Look(Feather.PAUSE, "Paused", Tone.WARNING);
      default -> new Look(Feather.CHECK_CIRCLE, "Ready", Tone.SUCCESS);
    };
  }

  public static Look of(PlacementReport placement) {
    return placement.fits()
        ? new Look(Feather.CHECK_CIRCLE, placement.verdict(), Tone.SUCCESS)
        : new Look(Feather.ALERT_OCTAGON, placement.verdict(), Tone.DANGER);
  }

  public static Node card(HBox heading, List<Node> parts) {
    return Controls.card(
        heading, Controls.styled(new VBox(parts.toArray(Node[]::new)), "swarm-card"));
  }

  /** The swarm services that a subject is, is part of, or holds. */
  public static List<Subject.OfService> services(Subject subject) {
    Stream<Subject> candidates =
        switch (subject) {
          case Subject.OfStack _ -> subject.children().stream();
          case Subject.OfService _ -> Stream.of(subject);
          case Subject.OfContainer task ->
              Stream.of(new Subject.OfService(task.stack(), task.service()));
          case Subject.OfHost _, Subject.OfResource _ -> Stream.empty();
        };
    return candidates
        .flatMap(each ->
            each instanceof Subject.OfService part && part.service().swarm() != null
                ? Stream.of(part)
                : Stream.empty())
        .toList();
  }
}
