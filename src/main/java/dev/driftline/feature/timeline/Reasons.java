package dev.driftline.feature.timeline;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Commit;
import dev.driftline.base.Origin;
import dev.driftline.desired.source.SourceLocation;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldHistory;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.timeline.Reason.Cause;
import dev.driftline.feature.timeline.Reason.Side;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the time, side and cause of each change between two states of a stack. What has no evidence
 * is left open.
 *
 * @param before null if the stack is seen for the first time
 */
record Reasons(StackReport report, @Nullable StackState before, StackState now, Evidence evidence) {
  /** The fields that {@code docker update} can change. */
  private static final Pattern UPDATABLE =
      Pattern.compile("(cpu|mem|restart|pids|blkio|deploy\\.re(sources|start)).*");

  /** The history keeps whole seconds. */
  private static final Duration ROUNDING = Duration.ofSeconds(1);

  private static final Duration READ_AFTER_SYNC = Duration.ofSeconds(5);

  /** Why a finding, given by its {@link StackState#nameOf name}, has come or gone. */
  Reason ofDrift(String service, String name) {
    Side side = before == null ? sideAtFirstSight(service, name) : side(before, service, name);
    return switch (side) {
      case DESIRED -> ofFiles(service, name);
      case ACTUAL -> ofHost(service, name);
      case null -> reason(null, null, null, "", null);
    };
  }

  Reason ofHealth(String service) {
    Health health = now.service(service).health();
    if (health != Health.DEGRADED) {
      return health == Health.STOPPED
          ? ofExit(service)
          : ofHost(service, StackState.nameOf(Kind.HEALTH));
    }
    String problem =
        report.findingsOf(service).stream()
            .filter(finding -> finding.level() == Level.WARNING)
            .filter(finding -> finding.kind() == Kind.HEALTH || finding.kind() == Kind.PLACEMENT)
            .map(Finding::message)
            .findFirst()
            .orElse("");
    // A container that runs between two crashes no longer shows how it last ended.
    Optional<Ending> ending = ending(service);
    if (problem.contains(" is in a crash loop") || problem.startsWith("Crash loop")) {
      String how =
          ending
              .filter(each -> !problem.contains(each.words()))
              .map(each -> " It last " + each.words() + ".")
              .orElse("");
      return reason(
          null,
          Side.ACTUAL,
          Cause.CRASH_LOOP,
          problem + how,
          ending.map(Ending::code).orElse(null));
    }
    return containers(service).anyMatch(container -> container.status().equals("exited"))
        ? ofExit(service).withDetail(problem)
        : new Reason(
            evidence.noticed(), evidence.watched(), Side.ACTUAL, null, problem, null, null);
  }

  Reason ofExit(String service) {
    return ending(service)
        .map(ending ->
            reason(
                ending.at(),
                Side.ACTUAL,
                ending.outOfMemory() ? Cause.OUT_OF_MEMORY : Cause.EXIT,
                ending.container() + " " + ending.words() + ".",
                ending.code()))
        .orElseGet(() -> reason(null, Side.ACTUAL, null, "", null));
  }

  Reason ofHost(String service, String name) {
    Optional<Container> made =
        containers(service)
            .filter(container -> isNew(service, container.id()))
            .max(Comparator.comparing(Container::created));
    boolean updatable = UPDATABLE.matcher(name).matches();
    Instant updated = updatable ? timeOf("update", ids(service)) : null;
    if (updated != null || (updatable && made.isEmpty() && !ids(service).isEmpty())) {
      return reason(
          updated, Side.ACTUAL, Cause.UPDATE, "The container was updated in place.", null);
    }
    Set<String> gone = gone(service);
    if (name.equals(StackState.nameOf(Kind.STOPPED))
        && now.service(service).drift().contains(name)) {
      return ofExit(service);
    }
    if (made.isPresent()) {
      return reason(
          evidence.local(made.get().created()),
          Side.ACTUAL,
          gone.isEmpty() ? null : Cause.REPLACEMENT,
          made.get().name() + (gone.isEmpty() ? " was created." : " was replaced."),
          null);
    }
    if (!gone.isEmpty()) {
      return reason(
          timeOf("destroy", gone), Side.ACTUAL, Cause.REMOVAL, "A container was removed.", null);
    }
    return swarmUpdate(service)
        .filter(_ -> StackState.isField(name))
        .map(at -> reason(at, Side.ACTUAL, Cause.UPDATE, "The service was updated.", null))
        .orElseGet(() -> reason(null, Side.ACTUAL, null, "", null));
  }

  Reason plain(String detail) {
    return new Reason(evidence.noticed(), evidence.watched(), null, null, detail, null, null);
  }

  /** The IDs of the containers that a service had, and has no longer. */
  Set<String> gone(String service) {
    Set<String> gone =
        new HashSet<>(before == null ? Set.of() : before.service(service).runs().keySet());
    gone.removeIf(evidence.containers()::containsKey);
    return gone;
  }

  Optional<Finding> finding(String service, String name) {
    return report.findings().stream()
        .filter(finding ->
            finding.isDrift()
                && Objects.toString(finding.service(), "").equals(service)
                && StackState.nameOf(finding).equals(name))
        .findFirst();
  }

  private @Nullable Side side(StackState earlier, String service, String name) {
    boolean isField = StackState.isField(name) && !name.equals("replicas");
    boolean replaced = ids(service).stream().anyMatch(id -> isNew(service, id));
    // These differ because a file is newer than the container, and match again once that is not so.
    if (name.equals("build") || name.endsWith(FieldComparison.MOUNTED)) {
      return now.service(service).drift().contains(name) ? Side.DESIRED : Side.ACTUAL;
    }
    boolean fixedAtCreation = name.startsWith("environment.") && !ids(service).isEmpty();
    return switch (now.desired()
        .since(earlier.desired(), service, isField ? name : DesiredValues.DECLARED)) {
      case SAME -> Side.ACTUAL;
      case CHANGED -> Side.DESIRED;
      // A default is listed only once the host departs from it, and has no line in a file.
      case ADDED ->
          !isField || origin(service, name).isPresent() || (fixedAtCreation && !replaced)
              ? Side.DESIRED
              : Side.ACTUAL;
      case UNKNOWN -> fixedAtCreation && !replaced ? Side.DESIRED : null;
    };
  }

  private @Nullable Side sideAtFirstSight(String service, String name) {
    FieldHistory.Cause byGit = history(service, name).map(FieldHistory::cause).orElse(null);
    if (byGit == FieldHistory.Cause.FILE || byGit == FieldHistory.Cause.BOTH) {
      return Side.DESIRED;
    }
    Instant updated = UPDATABLE.matcher(name).matches() ? timeOf("update", ids(service)) : null;
    boolean updatedLast =
        updated != null && saved(service, name).filter(updated::isBefore).isEmpty();
    return byGit == FieldHistory.Cause.HOST
            || updatedLast
            || name.equals(StackState.nameOf(Kind.STOPPED))
        ? Side.ACTUAL
        : null;
  }

  private Reason ofFiles(String service, String name) {
    Revision revision = report.details().revision();
    Commit blamed = history(service, name).map(FieldHistory::commit).orElse(null);
    if (revision != null
        && (before == null ? blamed != null : !before.commit().equals(now.commit()))) {
      Commit commit = blamed != null && isRecent(blamed.time()) ? blamed : revision.commit();
      return reason(
          commit.time(),
          Side.DESIRED,
          Cause.COMMIT,
          "Commit " + commit.shortId() + " \"" + commit.subject() + "\" was fetched.",
          null);
    }
    Instant saved = saved(service, name).filter(this::isRecent).orElse(null);
    String file =
        origin(service, name).map(origin -> String.valueOf(origin.file().getFileName())).orElse("");
    return reason(saved, Side.DESIRED, Cause.FILE, saved == null ? "" : file + " was saved.", null);
  }

  /** {@code at} is null where the host and the files tell no time. */
  private Reason reason(
      @Nullable Instant at,
      @Nullable Side side,
      @Nullable Cause cause,
      String detail,
      @Nullable Integer exitCode) {
    boolean timed = at != null && isRecent(at) && !at.isAfter(Instant.now());
    Instant time = timed ? Objects.requireNonNull(at) : evidence.noticed();
    boolean failure = cause == Cause.CRASH_LOOP || cause == Cause.OUT_OF_MEMORY;
    if (side == Side.ACTUAL && !failure && (timed || evidence.watched())) {
      Entry sync =
          evidence
              .sync()
              .get()
              .filter(entry -> covers(entry, time, timed ? ROUNDING : READ_AFTER_SYNC))
              .orElse(null);
      if (sync != null || evidence.wasLocked()) {
        String words =
            sync == null
                ? "A sync changed it."
                : "Entry " + sync.id() + ", " + sync.title() + ", changed it.";
        return new Reason(
            time, true, side, Cause.SYNC, words, exitCode, sync == null ? null : sync.id());
      }
    }
    return new Reason(time, timed || evidence.watched(), side, cause, detail, exitCode, null);
  }

  private static boolean covers(Entry entry, Instant time, Duration slack) {
    return entry.endedAt() != null
        && entry.changedStack()
        && !time.isBefore(entry.start().at())
        && !time.isAfter(entry.endedAt().plus(slack));
  }

  private boolean isRecent(Instant time) {
    return time.isAfter(before == null ? Instant.EPOCH : before.seen());
  }

  /** How a container last ended. */
  private record Ending(String container, Instant at, int code, boolean outOfMemory) {
    String words() {
      return outOfMemory ? "ran out of memory" : "exited with " + code;
    }
  }

  private Optional<Ending> ending(String service) {
    return containers(service)
        .flatMap(container -> ending(container).stream())
        .max(Comparator.comparing(Ending::at));
  }

  private Optional<Ending> ending(Container container) {
    if (Set.of("exited", "restarting").contains(container.status())) {
      return Optional.of(
          new Ending(
              container.name(),
              evidence.local(Timestamps.read(container.state().path("FinishedAt"))),
              container.exitCode(),
              container.state().path("OOMKilled").asBoolean()));
    }
    Set<String> id = Set.of(container.id());
    return evidence
        .latest("die", id)
        .map(death ->
            new Ending(
                container.name(),
                evidence.local(death.at()),
                death.exitCode(),
                evidence
                    .latest("oom", id)
                    .filter(kill -> Duration.between(kill.at(), death.at()).abs().toSeconds() < 2)
                    .isPresent()));
  }

  private @Nullable Instant timeOf(String action, Set<String> ids) {
    return evidence
        .latest(action, ids)
        .map(event -> evidence.local(event.at()))
        .filter(this::isRecent)
        .orElse(null);
  }

  private Optional<Instant> swarmUpdate(String service) {
    return reported(service)
        .flatMap(each -> Stream.ofNullable(each.swarm()))
        .flatMap(swarm ->
            evidence.swarmServices().stream().filter(live -> live.name().equals(swarm.name())))
        .map(live -> evidence.local(Timestamps.read(live.json().path("UpdatedAt"))))
        .filter(this::isRecent)
        .findFirst();
  }

  private Optional<FieldHistory> history(String service, String name) {
    return report.details().history().stream()
        .filter(field ->
            Objects.toString(field.service(), "").equals(service) && field.field().equals(name))
        .findFirst();
  }

  private Optional<Origin> origin(String service, String name) {
    return finding(service, name)
        .map(Finding::origin)
        .or(() ->
            reported(service)
                .flatMap(each -> each.fields().stream())
                .filter(field -> field.field().equals(name))
                .flatMap(field -> Stream.ofNullable(field.origin()))
                .findFirst());
  }

  private Optional<Instant> saved(String service, String name) {
    SourceLocation location = report.details().location();
    return origin(service, name)
        .filter(_ -> location != null && location.isLocal())
        .map(Origin::file)
        .flatMap(evidence.saved());
  }

  private Stream<ServiceReport> reported(String service) {
    return report.services().stream().filter(each -> each.name().equals(service));
  }

  private boolean isNew(String service, String id) {
    return before != null && !before.service(service).runs().containsKey(id);
  }

  private Set<String> ids(String service) {
    return now.service(service).runs().keySet();
  }

  private Stream<Container> containers(String service) {
    return ids(service).stream().flatMap(id -> Stream.ofNullable(evidence.containers().get(id)));
  }
}
