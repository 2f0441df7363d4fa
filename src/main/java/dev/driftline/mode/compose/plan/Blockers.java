package dev.driftline.mode.compose.plan;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.check.Obstacle;
import dev.driftline.mode.compose.check.Replica;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.Remove;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.ComposeOperation.Start;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The services that a plan must leave as they are, each with the finding that says why. */
final class Blockers {
  private final StackAssessment stack;
  private final PlanOptions options;
  private final Map<String, Finding> blocked = new LinkedHashMap<>();

  private final Set<Finding> withoutBackup = new LinkedHashSet<>();

  Blockers(StackAssessment stack, PlanOptions options) {
    this.stack = stack;
    this.options = options;
  }

  Set<String> services() {
    return blocked.keySet();
  }

  Collection<Finding> findings() {
    return Stream.concat(blocked.values().stream(), withoutBackup.stream()).distinct().toList();
  }

  /** Blocks the services whose data cannot be backed up. Returns whether that is news. */
  boolean waitFor(List<Finding> refusals) {
    refusals.forEach(
        finding -> blocked.putIfAbsent(Objects.requireNonNull(finding.service()), finding));
    return withoutBackup.addAll(refusals);
  }

  boolean lacksBackup(String service) {
    return withoutBackup.stream().anyMatch(finding -> service.equals(finding.service()));
  }

  /** Blocks what a draft may not do. Returns whether it must be drafted again. */
  boolean review(List<ComposeOperation> draft) {
    Set<String> moving = new HashSet<>();

    for (ComposeOperation operation : draft) {
      if (operation instanceof Remove remove) {
        moving.add(remove.container().id());
      } else if (operation instanceof Replace replace && !replace.onlyIfStale()) {
        moving.add(replace.old().id());
      }
    }
    int before = blocked.size();
    for (ComposeOperation operation : draft) {
      if (operation instanceof OnReplica step && !blocked.containsKey(step.service().name())) {
        obstacle(step, moving)
            .or(() -> unacceptedMount(step))
            .or(() -> unmadeNetwork(step, draft))
            .or(() -> idleDependency(step))
            .or(() -> blockedFollower(step))
            .ifPresent(finding -> blocked.put(step.service().name(), finding));
      }
    }
    return blocked.size() > before;
  }

  boolean accepted(Finding finding) {
    return options.accepts(finding);
  }

  /** Freeing a subnet stops other services, which a draft may not be able to do. */
  private Optional<Finding> unmadeNetwork(OnReplica step, List<ComposeOperation> draft) {
    return stack.resources().stream()
        .filter(network ->
            network.needsCreating()
                && !network.inTheWay().isEmpty()
                && network.usedBy(step.service()))
        .filter(network ->
            draft.stream()
                .noneMatch(operation ->
                    operation instanceof ComposeOperation.RecreateNetwork made
                        && made.network().equals(network.desired())))
        .findFirst()
        .map(network ->
            waiting(
                step,
                "network "
                    + network.inTheWay().getFirst().name()
                    + " holds its subnet, and only a sync of the whole stack can free that"));
  }

  private Optional<Finding> obstacle(OnReplica step, Set<String> moving) {
    return stack.obstacles().stream()
        .filter(obstacle -> obstacle.service().equals(step.service().name()))
        .filter(obstacle -> obstacle.stopsStart() || !(step instanceof Start))
        .filter(obstacle -> obstacle.holder() == null || !moving.contains(obstacle.holder().id()))
        .map(Obstacle::finding)
        .filter(finding -> !accepted(finding))
        .findFirst();
  }

  private Optional<Finding> unacceptedMount(OnReplica step) {
    return stack.findings().stream()
        .filter(
            finding -> step instanceof Replace && step.service().name().equals(finding.service()))
        .filter(finding -> finding.liftedBy() == Consent.MOUNT_CHANGE && !accepted(finding))
        .findFirst();
  }

  private Optional<Finding> idleDependency(OnReplica step) {
    return step.service().dependencies().stream()
        .filter(dependency -> dependency.required() && blocked.containsKey(dependency.service()))
        .filter(dependency ->
            stack.service(dependency.service()).stream()
                .flatMap(service -> service.replicas().stream())
                .allMatch(Replica::down))
        .findFirst()
        .map(dependency ->
            waiting(step, "it depends on " + dependency.service() + ", which cannot be started"));
  }

  /** Replacing a container breaks those that are tied to it, unless they can follow. */
  private Optional<Finding> blockedFollower(OnReplica step) {
    return stack.services().stream()
        .filter(other -> blocked.containsKey(other.name()))
        .filter(other -> other.service().parents().contains(step.service().name()))
        .filter(other -> step instanceof Replace && !other.replicas().isEmpty())
        .findFirst()
        .map(other ->
            waiting(
                step, other.name() + " is tied to its container and cannot be replaced with it"));
  }

  private static Finding waiting(OnReplica step, String why) {
    String service = step.service().name();
    return Finding.drift(
            Kind.CHANGED, Remedy.MANUAL, "Service " + service + " has to wait: " + why + ".")
        .forService(service);
  }
}
