package dev.driftline.feature.timeline;

import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The events between two states of a stack. An incident is one service's drift, one service's bad
 * health, or a stack that cannot be compared. Only its first and its last event are alerts.
 */
public final class Transition {
  private static final String UNKNOWN = "unknown";
  private static final String DRIFT = "drift ";
  private static final String DEGRADED = "degraded ";
  private static final String MISSING = StackState.nameOf(Kind.MISSING);
  private static final String STOPPED = StackState.nameOf(Kind.STOPPED);
  private static final int MOST_FIELDS = 100;

  private final StackReport report;
  private final StackState before;
  private final StackState now;
  private final Reasons reasons;
  private final Event.Alert alert;
  private final Set<String> incidents;
  private final Map<String, Map<String, Reason>> since = new TreeMap<>();
  private final List<Event> events = new ArrayList<>();

  /** {@code earlier} is null for a stack that was never seen. */
  public Transition(
      StackReport report, @Nullable StackState earlier, StackState now, Evidence evidence) {
    this.report = report;
    this.now = now;
    before = earlier == null ? StackState.bare(SyncState.IN_SYNC, now.seen()) : earlier;
    reasons = new Reasons(report, before.services().isEmpty() ? null : before, now, evidence);
    alert = earlier == null ? Event.Alert.FOUND : Event.Alert.NEW;
    incidents = new HashSet<>(before.incidents());
    if (earlier == null) {
      add(
          Change.FIRST_SEEN,
          "",
          List.of(),
          Reason.plain(
              evidence.noticed(),
              "It was " + now.condition().label().toLowerCase(Locale.ROOT) + "."),
          false);
    }
    if (now.sync() == SyncState.UNKNOWN) {
      if (incidents.add(UNKNOWN)) {
        add(Change.UNKNOWN, "", List.of(), reasons.plain(whyUnknown()), true);
      }
      // Health needs no files.
      now.services().keySet().forEach(this::compareHealth);
    } else if (isGone()) {
      add(Change.UNMANAGED, "", List.of(), reasons.plain(""), !incidents.isEmpty());
    } else {
      if (incidents.remove(UNKNOWN)) {
        add(Change.of(now.sync()), "", List.of(), reasons.plain("It can be compared again."), true);
      }
      Stream.concat(before.services().keySet().stream(), now.services().keySet().stream())
          .distinct()
          .sorted()
          .forEach(this::compare);
    }
  }

  public List<Event> events() {
    return events;
  }

  /** What to compare the next read with; null for a stack that is gone. */
  public @Nullable StackState after() {
    if (now.sync() == SyncState.UNKNOWN) {
      // What was last known stays, so that old drift is no news once the stack can be read again.
      Map<String, StackState.Service> services = new TreeMap<>(before.services());
      now.services()
          .forEach((name, service) ->
              services.put(
                  name,
                  new StackState.Service(
                      service.health(),
                      before.service(name).drift(),
                      before.service(name).runs())));
      return new StackState(
          before.seen(),
          now.sync(),
          before.commit(),
          services,
          before.desired(),
          before.since(),
          incidents);
    }
    return isGone()
        ? null
        : new StackState(
            now.seen(), now.sync(), now.commit(), now.services(), now.desired(), since, incidents);
  }

  private boolean isGone() {
    return now.sync() == SyncState.UNMANAGED && now.services().isEmpty();
  }

  private void compare(String service) {
    int recorded = events.size();
    compareHealth(service);
    compareDrift(service);
    if (events.size() == recorded && !incidents.contains(DEGRADED + service)) {
      compareContainers(service);
    }
  }

  private void compareHealth(String service) {
    Health health = now.service(service).health();
    boolean open = incidents.contains(DEGRADED + service);
    // A service that fails over and over is not well between two failures.
    boolean ends =
        open
            && (health == Health.HEALTHY
                || (health == Health.STOPPED && now.service(service).drift().isEmpty()));
    boolean begins = !open && health == Health.DEGRADED;
    boolean worthRecording =
        health != before.service(service).health()
            && (!open || health == Health.STOPPED)
            && !now.service(service).drift().contains(MISSING)
            && !(health == Health.HEALTHY && before.service(service).drift().contains(MISSING))
            && now.services().containsKey(service);
    if (begins) {
      incidents.add(DEGRADED + service);
    } else if (ends) {
      incidents.remove(DEGRADED + service);
    }
    if (begins || ends || worthRecording) {
      boolean declared =
          now.services().containsKey(service)
              && !now.service(service).drift().contains(StackState.nameOf(Kind.ORPHAN));
      add(
          declared ? Change.of(health) : Change.STOPPED,
          service,
          List.of(),
          reasons.ofHealth(service),
          begins || ends);
    }
  }

  private void compareDrift(String service) {
    Set<String> had = before.service(service).drift();
    Set<String> has = now.service(service).drift();
    Map<String, Reason> began = new TreeMap<>(before.since().getOrDefault(service, Map.of()));
    began.keySet().retainAll(has);
    since.put(service, began);
    if (has.isEmpty() && !had.isEmpty()) {
      boolean open = incidents.remove(DRIFT + service);
      byReason(service, had)
          .forEach((reason, names) -> add(Change.IN_SYNC, service, names, reason, open));
      return;
    }
    List<String> fresh = has.stream().filter(name -> !had.contains(name)).toList();
    // That a crashed container is not running belongs to the crash.
    List<String> alarming =
        fresh.stream()
            .filter(name -> !(name.equals(STOPPED) && incidents.contains(DEGRADED + service)))
            .toList();
    // One more field is the same incident. A service that stops or goes is worse than that.
    boolean begins =
        !alarming.isEmpty()
            && (incidents.add(DRIFT + service)
                || alarming.contains(STOPPED)
                || alarming.contains(MISSING));
    byReason(service, fresh)
        .forEach((reason, names) -> {
          names.forEach(name -> began.put(name, reason));
          boolean missing = names.contains(MISSING) || now.sync() == SyncState.MISSING;
          add(
              missing ? Change.MISSING : Change.DRIFTED,
              service,
              names,
              withFindings(reason, service, names),
              begins);
        });
  }

  private void compareContainers(String service) {
    Map<String, Runs> had = before.service(service).runs();
    Map<String, Runs> has = now.service(service).runs();
    if (!reasons.gone(service).isEmpty() && !had.keySet().containsAll(has.keySet())) {
      add(Change.REPLACED, service, List.of(), reasons.ofHost(service, ""), false);
    } else if (has.entrySet().stream()
        .anyMatch(each ->
            each.getValue().restarts()
                > had.getOrDefault(each.getKey(), each.getValue()).restarts())) {
      add(Change.RESTARTED, service, List.of(), reasons.ofExit(service), false);
    }
  }

  private Map<Reason, List<String>> byReason(String service, Collection<String> names) {
    return names.stream()
        .collect(
            Collectors.groupingBy(
                name -> reasons.ofDrift(service, name), LinkedHashMap::new, Collectors.toList()));
  }

  /** A finding with no field has only its message to say what it is. */
  private Reason withFindings(Reason reason, String service, List<String> names) {
    return reason.withDetail(
        Stream.concat(
                names.stream()
                    .filter(name ->
                        !StackState.isField(name)
                            && !(name.equals(STOPPED)
                                && reason.exitCode() != null
                                && reason.cause() != Reason.Cause.SYNC))
                    .flatMap(name -> reasons.finding(service, name).stream())
                    .map(Finding::message),
                Stream.of(reason.detail()))
            .collect(Collectors.joining(" ")));
  }

  private String whyUnknown() {
    if (report.details().isOnHost()) {
      return "Run status to see why."; // the cause may quote a file that must not be stored here
    }
    return report.findings().stream()
        .filter(finding -> finding.level() == Level.WARNING)
        .map(Finding::message)
        .findFirst()
        .orElse("");
  }

  private void add(
      Change change, String service, List<String> names, Reason reason, boolean alerts) {
    events.add(
        new Event(
            change,
            report.id().name(),
            report.id().host(),
            service.isEmpty() ? null : service,
            names.stream().filter(StackState::isField).limit(MOST_FIELDS).toList(),
            reason,
            isGone() ? Condition.UNWATCHED : now.condition(),
            null,
            alerts ? alert : Event.Alert.NONE));
  }
}
