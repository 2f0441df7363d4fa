package dev.driftline.app.ui.state;

import dev.driftline.app.demo.DemoTimeline;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.Kind;
import dev.driftline.feature.timeline.Change;
import dev.driftline.feature.timeline.Condition;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Reason;
import dev.driftline.feature.timeline.StackState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javafx.beans.property.LongProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/**
 * What the open fleet's monitor has recorded: the alerts to show, and since when each field
 * differs.
 */
public final class ChangesViewModel {
  private final ObservableList<Event> alerts = FXCollections.observableArrayList();
  private final Map<StackId, Map<String, Map<String, Reason>>> since = new HashMap<>();
  private final LongProperty recordings = new SimpleLongProperty();
  private final LongProperty reasons = new SimpleLongProperty();

  /** Counts up whenever events are stored. */
  public ObservableValue<Number> recordings() {
    return recordings;
  }

  /** A line for a drift card, which is empty until the change has been recorded. */
  public ObservableValue<String> since(StackId stack, @Nullable String service, String finding) {
    return reasons.map(_ ->
        Optional.ofNullable(since.get(stack))
            .map(services -> services.get(Objects.toString(service, "")))
            .map(fields -> fields.get(finding))
            .map(Reason::since)
            .orElse(""));
  }

  /** Oldest first. */
  public ObservableList<Event> alerts() {
    return alerts;
  }

  /** The demo has no monitor, so its cards take their lines from its timeline. */
  public void reset(boolean demo) {
    alerts.clear();
    since.clear();
    for (Event event : demo ? DemoTimeline.contents().events() : List.<Event>of()) {
      if (event.change().isDrift() && event.stack() != null && event.host() != null) {
        Map<String, Reason> fields =
            since
                .computeIfAbsent(new StackId(event.stack(), event.host()), _ -> new HashMap<>())
                .computeIfAbsent(Objects.toString(event.service(), ""), _ -> new HashMap<>());
        List<String> names =
            event.fields().isEmpty()
                ? List.of(
                    StackState.nameOf(
                        event.change() == Change.MISSING ? Kind.MISSING : Kind.ORPHAN))
                : event.fields();
        // An event with no field repeats its finding, which the card says already.
        Reason reason = event.fields().isEmpty() ? event.reason().withDetail("") : event.reason();
        names.forEach(name -> fields.putIfAbsent(name, reason));
      }
    }
    reasons.set(reasons.get() + 1);
  }

  /**
   * What was wrong from the start is in the tree already. An incident's end takes its alert's
   * place.
   */
  public void recorded(List<Event> events) {
    for (Event alert : Event.alertsAmong(events)) {
      if (alert.alert() == Event.Alert.NEW) {
        alerts.removeIf(earlier -> supersedes(alert, earlier));
        alerts.add(alert);
      }
    }
    recordings.set(recordings.get() + 1);
  }

  public void driftsSince(StackId stack, Map<String, Map<String, Reason>> found) {
    if (!found.equals(since.put(stack, found))
        && found.values().stream().anyMatch(fields -> !fields.isEmpty())) {
      reasons.set(reasons.get() + 1);
    }
  }

  private static boolean supersedes(Event alert, Event earlier) {
    return Objects.equals(alert.host(), earlier.host())
        && Objects.equals(alert.stack(), earlier.stack())
        && alert.change().isOfHealth() == earlier.change().isOfHealth()
        && (Objects.equals(alert.service(), earlier.service())
            || alert.after() == Condition.IN_SYNC
            || earlier.change() == Change.UNKNOWN);
  }
}
