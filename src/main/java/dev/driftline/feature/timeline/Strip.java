package dev.driftline.feature.timeline;

import dev.driftline.base.StackId;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One stack's conditions over a period.
 *
 * @param spans they follow one another, and fill the period
 * @param syncs when each began
 */
public record Strip(StackId stack, List<Span> spans, List<Instant> syncs) {
  /** A time in which the condition stayed the same. */
  public record Span(Instant from, Instant until, Condition condition) {}

  /** One for each stack that these events, the newest first, name. */
  public static List<Strip> of(List<Event> events, Instant from, Instant until) {
    Map<StackId, List<Event>> byStack =
        new TreeMap<>(Comparator.comparing(StackId::name).thenComparing(StackId::host));
    List<Event> shared = new ArrayList<>();
    for (Event event : events.reversed()) {
      if (event.stack() != null && event.host() != null) {
        byStack
            .computeIfAbsent(new StackId(event.stack(), event.host()), _ -> new ArrayList<>())
            .add(event);
      } else {
        shared.add(event);
      }
    }
    return byStack.entrySet().stream()
        .map(stack -> {
          Stream<Event> around =
              shared.stream()
                  .filter(event ->
                      event.isIn(
                          Set.of(stack.getKey().name()), Set.of(stack.getKey().host()), Set.of()));
          return of(
              stack.getKey(),
              Stream.concat(stack.getValue().stream(), around).toList(),
              from,
              until);
        })
        .filter(strip ->
            !strip.syncs.isEmpty()
                || strip.spans.stream().anyMatch(span -> span.condition != Condition.UNWATCHED))
        .toList();
  }

  private static Strip of(StackId stack, List<Event> events, Instant from, Instant until) {
    NavigableMap<Instant, Condition> own = new TreeMap<>(Map.of(Instant.MIN, Condition.UNWATCHED));
    NavigableMap<Instant, Boolean> lost = new TreeMap<>(Map.of(Instant.MIN, false));
    NavigableMap<Instant, Boolean> unwatched = new TreeMap<>(Map.of(Instant.MIN, false));
    List<Instant> syncs = new ArrayList<>();
    for (Event event : events) {
      if (event.change() == Change.UNWATCHED) {
        unwatched.put(event.at(), true);
        unwatched.putIfAbsent(Objects.requireNonNullElse(event.until(), Instant.MAX), false);
      } else if (event.stack() == null) {
        lost.put(event.at(), event.change() == Change.UNKNOWN);
      } else if (event.after() != null) {
        own.put(event.at(), event.after());
      } else if (!event.at().isBefore(from) && !event.at().isAfter(until)) {
        syncs.add(event.at());
      }
    }
    NavigableSet<Instant> turns = new TreeSet<>(Set.of(from));
    Stream.of(own, lost, unwatched)
        .forEach(times -> turns.addAll(times.subMap(from, until).keySet()));
    List<Span> spans = new ArrayList<>();
    for (Instant at : turns) {
      Condition last = own.floorEntry(at).getValue();
      Condition condition =
          last == Condition.UNWATCHED || unwatched.floorEntry(at).getValue()
              ? Condition.UNWATCHED
              : (lost.floorEntry(at).getValue() ? Condition.UNKNOWN : last);
      boolean goesOn = !spans.isEmpty() && spans.getLast().condition == condition;
      spans.add(
          new Span(
              goesOn ? spans.removeLast().from : at,
              Objects.requireNonNullElse(turns.higher(at), until),
              condition));
    }
    return new Strip(stack, spans, syncs);
  }
}
