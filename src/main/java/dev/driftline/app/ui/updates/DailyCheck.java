package dev.driftline.app.ui.updates;

import dev.driftline.app.ui.state.Threads;
import dev.driftline.desired.workspace.Preferences;
import dev.driftline.feature.updates.Update;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/**
 * Checks for updates while the window is open. It only asks the registries: nothing is upgraded
 * unattended.
 */
public final class DailyCheck {
  private static final String PREFERENCE = "updates.daily";
  private static final Duration TICK = Duration.ofHours(1);
  private static final Duration PERIOD = Duration.ofDays(1);

  private final UpdatesViewModel updates;
  private final BooleanProperty on = new SimpleBooleanProperty();

  /** It ends once nothing else refers to it. */
  public DailyCheck(UpdatesViewModel updates, Preferences preferences, Threads threads) {
    this.updates = updates;
    on.set(!preferences.get(PREFERENCE).equals(Optional.of("off")));
    on.subscribe((_, chosen) ->
        threads.background().execute(() -> preferences.put(PREFERENCE, chosen ? "on" : "off")));
    updates.whenLoaded(() -> checkIfDue(false));
    tick(new WeakReference<>(this), threads.after(TICK));
  }

  BooleanProperty on() {
    return on;
  }

  /**
   * A workspace that was never checked waits for the first hour, so that a short look at a fleet
   * tells no registry what it runs. A check that learned nothing, as on a computer that was
   * offline, is repeated each hour.
   */
  static boolean isDue(List<Update> kept, Instant now, boolean anHourHasPassed) {
    return kept.stream().anyMatch(update -> update.checkedAt().plus(PERIOD).isBefore(now))
        || (anHourHasPassed
            && kept.stream().allMatch(update -> update.state() == Update.State.UNKNOWN));
  }

  private void checkIfDue(boolean anHourHasPassed) {
    if (on.get() && updates.isIdle() && isDue(updates.kept(), Instant.now(), anHourHasPassed)) {
      updates.check();
    }
  }

  private static void tick(WeakReference<DailyCheck> check, Executor later) {
    later.execute(() -> {
      DailyCheck alive = check.get();
      if (alive != null) {
        alive.checkIfDue(true);
        tick(check, later);
      }
    });
  }
}
