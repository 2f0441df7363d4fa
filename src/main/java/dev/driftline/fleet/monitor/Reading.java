package dev.driftline.fleet.monitor;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.drift.apply.LockStore;
import dev.driftline.drift.report.Health;
import dev.driftline.fleet.scan.HostScan;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One read of a host, as the monitor needs it.
 *
 * @param received when it had ended
 */
record Reading(HostScan scan, Instant received) {
  /** For {@link StackState}: the host itself is kept as the stack with no name. */
  static final String HOST = "";

  Instant at() {
    return scan.host().readAt();
  }

  Optional<Inventory> inventory() {
    return Optional.ofNullable(scan.state()).map(LiveHost::inventory);
  }

  Map<String, Container> containers() {
    return inventory().stream()
        .flatMap(all -> all.containers().stream())
        .collect(Collectors.toMap(Container::id, each -> each, (one, _) -> one));
  }

  Optional<Instant> hostTime() {
    return inventory()
        .map(all -> Timestamps.read(all.info().path("SystemTime")))
        .filter(time -> time.isAfter(Instant.EPOCH));
  }

  /** The least by which this computer's clock must be ahead of the host's. */
  Duration skew() {
    return hostTime()
        .map(time ->
            time.isBefore(at())
                ? Duration.between(time, at())
                : (time.isAfter(received) ? Duration.between(time, received) : Duration.ZERO))
        .orElse(Duration.ZERO);
  }

  boolean holds(LockStore lock) {
    return inventory()
        .filter(all ->
            all.container(lock.name()).isPresent()
                || all.swarm().configs().stream()
                    .anyMatch(config -> config.name().equals(lock.name())))
        .isPresent();
  }

  boolean managesSameSwarmAs(Reading other) {
    return !swarm().isEmpty() && swarm().equals(other.swarm());
  }

  boolean has(String stack) {
    return scan.reports().anyMatch(report -> report.id().name().equals(stack));
  }

  /** A crash loop ends by lasting, which raises no event. */
  boolean hasLoopThatMayHaveEnded() {
    Map<String, Container> live = containers();
    return scan.verdicts().stream()
        .flatMap(verdict -> verdict.report().services().stream())
        .flatMap(service -> service.containers().stream())
        .filter(container -> container.health() == Health.DEGRADED)
        .flatMap(container -> Stream.ofNullable(live.get(container.id())))
        .anyMatch(container ->
            container.status().equals("running") && !container.healthStatus().equals("unhealthy"));
  }

  private String swarm() {
    return inventory().map(all -> all.info().at("/Swarm/Cluster/ID").asText()).orElse("");
  }
}
