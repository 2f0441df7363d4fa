package dev.driftline.feature.timeline;

import dev.driftline.base.Ages;
import dev.driftline.base.Worded;
import dev.driftline.feature.history.Entry;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One change.
 *
 * @param stack null for a host as a whole, or for all of them
 * @param host null for a period in which no host was watched
 * @param service null for the stack as a whole, or its networks and volumes
 * @param fields their names, and never their values
 * @param after the stack's condition from then on; null if the event does not tell
 * @param until the end of a period; null for a moment, and for a period that goes on
 */
public record Event(
    Change change,
    @Nullable String stack,
    @Nullable String host,
    @Nullable String service,
    List<String> fields,
    Reason reason,
    @Nullable Condition after,
    @Nullable Instant until,
    Alert alert) {
  private static final int NAMED_FIELDS = 6;

  /** Whether it begins or ends an incident. */
  public enum Alert implements Worded {
    NONE,
    /** It was so when the stack was first seen. */
    FOUND,
    NEW
  }

  public static Event ofHost(String host, @Nullable String error, Instant at, Alert alert) {
    return new Event(
        error == null ? Change.REACHABLE : Change.UNKNOWN,
        null,
        host,
        null,
        List.of(),
        Reason.plain(at, Objects.toString(error, "")),
        null,
        null,
        alert);
  }

  public static Event unwatched(
      @Nullable String stack, @Nullable String host, Instant from, @Nullable Instant until) {
    String detail =
        until == null
            ? "Nobody has watched since."
            : "Nobody watched until " + Ages.localTime(until) + ".";
    return new Event(
        Change.UNWATCHED,
        stack,
        host,
        null,
        List.of(),
        Reason.plain(from, detail),
        null,
        until,
        Alert.NONE);
  }

  public static Event of(Entry entry) {
    Entry.Start start = entry.start();
    return new Event(
        Change.SYNC,
        entry.stack().name(),
        entry.stack().host(),
        start.services().size() == 1 ? start.services().getFirst() : null,
        List.of(),
        new Reason(
            start.at(),
            true,
            Reason.Side.ACTUAL,
            Reason.Cause.SYNC,
            "%s by %s: %s".formatted(entry.title(), start.who(), entry.outcome().word()),
            null,
            entry.id()),
        null,
        entry.endedAt(),
        Alert.NONE);
  }

  public static Event test(Instant at) {
    return new Event(
        Change.TEST,
        null,
        null,
        null,
        List.of(),
        Reason.plain(at, "Alerts will arrive here."),
        null,
        null,
        Alert.NEW);
  }

  public Event withDetail(String detail) {
    return new Event(
        change, stack, host, service, fields, reason.withDetail(detail), after, until, alert);
  }

  public Instant at() {
    return reason.at();
  }

  /** An event of a whole host, or of all, is in the scope of each stack there. */
  public boolean isIn(Set<String> stacks, Set<String> hosts, Set<String> services) {
    return among(stack, stacks) && among(host, hosts) && among(service, services);
  }

  /** As in {@code shop on edge has drifted}. */
  public String title() {
    String whole = stack == null ? "Host " + host : stack + " on " + host;
    String part = service == null ? whole : service + " in " + whole;
    return switch (change) {
      case IN_SYNC -> (after == Condition.IN_SYNC ? whole : part) + " is in sync again";
      case DRIFTED -> whole + " has drifted";
      case DEGRADED ->
          part
              + switch (reason.cause()) {
                case CRASH_LOOP -> " is in a crash loop";
                case OUT_OF_MEMORY -> " ran out of memory";
                case null, default -> " is degraded";
              };
      case HEALTHY -> part + " is healthy again";
      case MISSING, PROGRESSING, STOPPED -> part + " is " + change.word();
      case UNKNOWN -> whole + (stack == null ? " is unreachable" : " cannot be compared");
      case UNMANAGED -> whole + " is no stack any longer";
      case REACHABLE -> whole + " answers again";
      case RESTARTED, REPLACED -> part + " was " + change.word();
      case SYNC -> whole + " was synced";
      case FIRST_SEEN -> whole + " was first seen";
      case UNWATCHED -> "Nobody watched";
      case TEST -> "A test from Driftline";
    };
  }

  /** The fields, and on the next line the detail. */
  public String text() {
    String named =
        fields.stream().limit(NAMED_FIELDS).collect(Collectors.joining(", "))
            + (fields.size() > NAMED_FIELDS
                ? " and " + (fields.size() - NAMED_FIELDS) + " more"
                : "");
    return ((named.isEmpty() || service == null ? "" : service + ": ")
            + named
            + "\n"
            + reason.detail())
        .strip();
  }

  /** As {@link #text}, on one line that always names the service. */
  public String summary() {
    return ((service == null || !fields.isEmpty() ? "" : service + ": ")
            + text().replaceFirst("\n", fields.isEmpty() ? " " : ". "))
        .replaceAll("\\s+", " ")
        .replaceFirst(": $", "");
  }

  /** The alerts among these events. What happened to a stack's services together is one. */
  public static List<Event> alertsAmong(List<Event> events) {
    return events.stream()
        .filter(event -> event.alert != Alert.NONE)
        .collect(
            Collectors.groupingBy(
                event ->
                    Arrays.asList(
                        event.host,
                        event.stack,
                        event.change.isDrift() ? Change.DRIFTED : event.change),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .stream()
        .map(Event::merged)
        .toList();
  }

  private static Event merged(List<Event> events) {
    Event first = events.getFirst();
    boolean oneService =
        events.stream().allMatch(each -> Objects.equals(each.service, first.service));
    Function<Event, String> prefix =
        each -> oneService || each.service == null ? "" : each.service + ".";
    Reason reason = first.reason;
    boolean oneSide = events.stream().allMatch(each -> each.reason.side() == reason.side());
    boolean oneCause = events.stream().allMatch(each -> each.reason.cause() == reason.cause());
    return new Event(
        events.stream().allMatch(each -> each.change == first.change)
            ? first.change
            : Change.DRIFTED,
        first.stack,
        first.host,
        oneService ? first.service : null,
        events.stream()
            .flatMap(each -> each.fields.stream().map(field -> prefix.apply(each) + field))
            .toList(),
        new Reason(
            reason.at(),
            reason.exact(),
            oneSide ? reason.side() : null,
            oneCause ? reason.cause() : null,
            events.stream()
                .map(each -> each.reason.detail())
                .distinct()
                .collect(Collectors.joining(" ")),
            reason.exitCode(),
            reason.entry()),
        first.after,
        null,
        first.alert);
  }

  private static boolean among(@Nullable String name, Set<String> wanted) {
    return name == null || wanted.isEmpty() || wanted.contains(name);
  }
}
