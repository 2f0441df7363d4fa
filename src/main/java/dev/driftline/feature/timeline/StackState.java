package dev.driftline.feature.timeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.io.IOException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What the timeline remembers of a stack, to compare the next read with.
 *
 * @param commit empty unless the stack comes from git
 * @param services by name; the empty name stands for the networks and volumes
 * @param since by service and field, why each difference began
 * @param incidents those that were announced and have not ended
 */
public record StackState(
    Instant seen,
    SyncState sync,
    String commit,
    Map<String, Service> services,
    DesiredValues desired,
    Map<String, Map<String, Reason>> since,
    Set<String> incidents) {

  /**
   * One service.
   *
   * @param drift the {@link #nameOf names} of its drift findings
   * @param runs by container ID
   */
  record Service(Health health, Set<String> drift, Map<String, Runs> runs) {
    static final Service ABSENT = new Service(Health.HEALTHY, Set.of(), Map.of());

    private Service after(Service earlier, Instant hostTime) {
      Map<String, Runs> timed = new TreeMap<>(runs);
      timed.replaceAll((id, each) -> each.after(earlier.runs.get(id)));
      boolean betweenCrashes =
          earlier.health == Health.DEGRADED
              && health != Health.STOPPED
              && mayCrashAgain(timed, hostTime);
      return new Service(betweenCrashes ? Health.DEGRADED : health, drift, timed);
    }

    private boolean isLooping(Instant hostTime) {
      return health == Health.DEGRADED && mayCrashAgain(runs, hostTime);
    }

    private static boolean mayCrashAgain(Map<String, Runs> runs, Instant hostTime) {
      return runs.values().stream().anyMatch(each -> each.mayCrashAgain(hostTime));
    }
  }

  /** {@code containers} are the host's, by ID. */
  public static StackState of(StackReport stack, Map<String, Container> containers, Instant seen) {
    Map<String, Set<String>> drift = new TreeMap<>();
    stack.findings().stream()
        .filter(Finding::isDrift)
        .forEach(finding ->
            drift
                .computeIfAbsent(Objects.toString(finding.service(), ""), _ -> new TreeSet<>())
                .add(nameOf(finding)));
    Map<String, Service> services = new TreeMap<>();
    drift.forEach(
        (name, fields) -> services.put(name, new Service(Health.HEALTHY, fields, Map.of())));
    for (ServiceReport service : stack.services()) {
      if (service.sync() == SyncState.UNMANAGED && stack.sync() != SyncState.UNMANAGED) {
        continue; // an orphan is drift, and its health is not the stack's
      }
      Map<String, Runs> runs = new TreeMap<>();
      service.containers().stream()
          .filter(_ -> service.swarm() == null)
          .flatMap(container -> Stream.ofNullable(containers.get(container.id())))
          .forEach(container -> runs.put(container.id(), Runs.of(container)));
      services.put(
          service.name(),
          new Service(service.health(), drift.getOrDefault(service.name(), Set.of()), runs));
    }
    Revision revision = stack.details().revision();
    return new StackState(
        seen,
        stack.sync(),
        revision == null ? "" : revision.commit().id(),
        services,
        DesiredValues.of(stack),
        Map.of(),
        Set.of());
  }

  /** A state with a verdict alone: a host's, or that of a stack that is gone or never loaded. */
  public static StackState bare(SyncState sync, Instant seen) {
    return new StackState(seen, sync, "", Map.of(), DesiredValues.parse(""), Map.of(), Set.of());
  }

  /** With what the earlier state adds: a slow crash loop stays degraded between two crashes. */
  public StackState after(StackState earlier, Instant hostTime) {
    Map<String, Service> timed = new TreeMap<>(services);
    timed.replaceAll((name, service) -> service.after(earlier.service(name), hostTime));
    return new StackState(seen, sync, commit, timed, desired, since, incidents);
  }

  /** Whether it is degraded by a crash loop that only time can show to have ended. */
  public boolean isLooping(Instant hostTime) {
    return services.values().stream().anyMatch(service -> service.isLooping(hostTime));
  }

  /** Its field, or else its kind in brackets. */
  public static String nameOf(Finding finding) {
    return finding.field() == null ? nameOf(finding.kind()) : finding.field();
  }

  public static String nameOf(Kind kind) {
    return "(" + kind.word() + ")";
  }

  static boolean isField(String name) {
    return !name.startsWith("(");
  }

  /** Whether there is nothing to record or to remember between the two. */
  public boolean readsLike(StackState other) {
    if (sync != other.sync) {
      return false;
    }
    return sync == SyncState.UNKNOWN
        ? other.services.entrySet().stream()
            .allMatch(each -> service(each.getKey()).health() == each.getValue().health())
        : commit.equals(other.commit)
            && services.equals(other.services)
            && desired.sameAs(other.desired);
  }

  public boolean isWell() {
    return condition() == Condition.IN_SYNC;
  }

  Service service(String name) {
    return services.getOrDefault(name, Service.ABSENT);
  }

  Condition condition() {
    if (sync == SyncState.UNKNOWN) {
      return Condition.UNKNOWN;
    }
    if (services.values().stream().anyMatch(service -> service.health() == Health.DEGRADED)) {
      return Condition.DEGRADED;
    }
    return sync == SyncState.DRIFTED || sync == SyncState.MISSING
        ? Condition.DRIFTED
        : Condition.IN_SYNC;
  }

  public String stored() {
    ObjectNode json =
        Json.object()
            .put("seen", seen.toString())
            .put("sync", sync.word())
            .put("commit", commit)
            .put("desired", desired.stored());
    json.set("incidents", Json.array(new TreeSet<>(incidents)));
    ObjectNode all = json.putObject("services");
    services.forEach((name, service) -> {
      ObjectNode one = all.putObject(name).put("health", service.health().word());
      ObjectNode runs = one.putObject("runs");
      service.runs().forEach((id, each) -> runs.set(id, each.json()));
      ObjectNode drift = one.putObject("drift");
      since
          .getOrDefault(name, Map.of())
          .forEach((field, reason) -> drift.set(field, EventJson.write(reason)));
    });
    return Json.compact(json);
  }

  /** Throws an {@link IllegalArgumentException} for a damaged one. */
  public static StackState parse(String stored) {
    try {
      JsonNode json = Json.parse(stored);
      Map<String, Service> services = new TreeMap<>();
      Map<String, Map<String, Reason>> since = new TreeMap<>();
      json.path("services")
          .forEachEntry((name, service) -> {
            Map<String, Reason> drift = new TreeMap<>();
            service
                .path("drift")
                .forEachEntry((field, reason) -> drift.put(field, EventJson.reason(reason)));
            Map<String, Runs> runs = new TreeMap<>();
            service.path("runs").forEachEntry((id, each) -> runs.put(id, Runs.read(each)));
            since.put(name, drift);
            services.put(
                name,
                new Service(
                    EventJson.required(Health.class, service.path("health")),
                    drift.keySet(),
                    runs));
          });
      return new StackState(
          Instant.parse(json.path("seen").asText()),
          EventJson.required(SyncState.class, json.path("sync")),
          json.path("commit").asText(),
          services,
          DesiredValues.parse(json.path("desired").asText()),
          since,
          Set.copyOf(Json.strings(json.path("incidents"))));
    } catch (IOException | DateTimeException e) {
      throw new IllegalArgumentException("not a stack's state", e);
    }
  }
}
