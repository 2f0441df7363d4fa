package dev.driftline.app.ui.kit;

import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.Health;
import java.util.Optional;
import org.kordamp.ikonli.feather.Feather;

/** How a row's health is shown. "Stopped" is for one in which no container runs. */
public final class HealthLook {
  private static final Look PARTLY_UP = new Look(Feather.PIE_CHART, "Partly up", Tone.WARNING);

  private HealthLook() {}

  public static Optional<Look> of(Subject subject) {
    return subject
        .health()
        .map(health -> health == Health.STOPPED && runs(subject) ? PARTLY_UP : Look.of(health));
  }

  private static boolean runs(Subject subject) {
    return subject
        .withDescendants()
        .anyMatch(row -> row instanceof Subject.OfContainer part && part.container().running());
  }
}
