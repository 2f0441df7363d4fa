package dev.driftline.app.ui.history;

import dev.driftline.base.Ages;
import dev.driftline.base.StackId;
import dev.driftline.base.Worded;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.timeline.Change;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Reason;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which events the History view lists.
 *
 * @param side null for both
 * @param stack null for all
 */
record EventFilter(
    String search,
    Topic topic,
    Reason.@Nullable Side side,
    Period period,
    @Nullable StackId stack) {

  /** What an event is about. */
  enum Topic implements Worded {
    ALL,
    DRIFT,
    HEALTH,
    SYNCS;

    boolean includes(Change change) {
      return switch (this) {
        case ALL -> true;
        case DRIFT -> change.isOfVerdict();
        case HEALTH ->
            change.isOfHealth() || change == Change.UNKNOWN || change == Change.REACHABLE;
        case SYNCS -> change == Change.SYNC;
      };
    }
  }

  /** How far back to look. */
  enum Period implements Worded {
    ALL_TIME(0),
    LAST_HOUR(1),
    LAST_24_HOURS(24),
    LAST_7_DAYS(7 * 24),
    LAST_30_DAYS(30 * 24);

    private final int hours;

    Period(int hours) {
      this.hours = hours;
    }

    Instant start(Instant now) {
      return hours == 0 ? Instant.EPOCH : now.minus(Duration.ofHours(hours));
    }
  }

  /** {@code entries} gives a sync's commit, for the search. */
  List<Event> apply(List<Event> events, Function<Event, @Nullable Entry> entries, Instant now) {
    List<String> words = List.of(search.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
    Instant start = period.start(now);
    return events.stream()
        .filter(event ->
            topic.includes(event.change()) && (side == null || side == event.reason().side()))
        .filter(event -> !Objects.requireNonNullElse(event.until(), event.at()).isBefore(start))
        .filter(event ->
            stack == null || event.isIn(Set.of(stack.name()), Set.of(stack.host()), Set.of()))
        .filter(event ->
            search.isBlank()
                || words.stream().allMatch(text(event, entries.apply(event))::contains))
        .toList();
  }

  private static String text(Event event, @Nullable Entry entry) {
    return Stream.of(
            event.stack(),
            event.host(),
            event.service(),
            event.change().label(),
            String.join(" ", event.fields()),
            event.reason().detail(),
            Ages.localTime(event.at()),
            entry == null ? null : entry.start().commit())
        .filter(Objects::nonNull)
        .collect(Collectors.joining(" "))
        .toLowerCase(Locale.ROOT);
  }
}
