package dev.driftline.fleet.scan;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A scope, checked against the workspace. */
public record Selection(Workspace workspace, Scope scope) {

  /** Throws for a host that the workspace lacks. */
  public Selection {
    for (String host : scope.hosts()) {
      if (!workspace.hosts().containsKey(host)) {
        throw new DriftlineException(
            "The workspace has no host \""
                + host
                + "\"."
                + Suggestions.didYouMean(host, workspace.hosts().keySet()));
      }
    }
  }

  /** A name that no stack has may be an unmanaged project's, so then every host is read. */
  public List<String> hosts() {
    boolean declared = !scope.stacks().isEmpty() && stackNames().containsAll(scope.stacks());
    return workspace.hosts().keySet().stream()
        .filter(host -> scope.hosts().isEmpty() || scope.hosts().contains(host))
        .filter(host -> !declared || !stacksOn(host).isEmpty() || workspace.discovers(host))
        .toList();
  }

  public List<StackConfig> stacksOn(String host) {
    return workspace.stacks().stream()
        .filter(stack -> stack.id().host().equals(host) && includes(stack.id()))
        .toList();
  }

  /** The part of a report that was asked about; empty when there is none. */
  public Optional<StackReport> narrow(StackReport stack) {
    if (!includes(stack.id())) {
      return Optional.empty();
    }
    if (scope.services().isEmpty() || stack.sync() == SyncState.UNKNOWN) {
      return Optional.of(stack);
    }
    List<ServiceReport> services =
        stack.services().stream()
            .filter(service -> scope.services().contains(service.name()))
            .toList();
    if (services.isEmpty()) {
      return Optional.empty();
    }
    // Of what concerns the whole stack, only a claim on it decides a service's fate.
    List<Finding> findings =
        stack.findings().stream()
            .filter(finding ->
                finding.service() == null
                    ? finding.field() == null
                    : scope.services().contains(finding.service()))
            .toList();
    SyncState sync = stack.sync();
    if (sync != SyncState.UNMANAGED) {
      boolean drifted =
          findings.stream().anyMatch(finding -> finding.isDrift() && finding.service() != null);
      boolean missing = services.stream().allMatch(service -> service.sync() == SyncState.MISSING);
      sync = missing ? SyncState.MISSING : (drifted ? SyncState.DRIFTED : SyncState.IN_SYNC);
    }
    Health health =
        services.stream().map(ServiceReport::health).reduce(Health.HEALTHY, Health::worse);
    return Optional.of(
        new StackReport(
            stack.id(),
            stack.source(),
            sync,
            health,
            findings,
            services,
            List.of(),
            stack.details()));
  }

  /** Throws when a stack or service that was asked about is nowhere among the reports. */
  public void requireFound(List<StackReport> reports) {
    Set<String> found =
        reports.stream().map(stack -> stack.id().name()).collect(Collectors.toSet());
    for (String stack : scope.stacks()) {
      if (!found.contains(stack)) {
        throw new DriftlineException(
            stackNames().contains(stack)
                ? "Stack \""
                    + stack
                    + "\" is not on "
                    + String.join(" or ", new TreeSet<>(scope.hosts()))
                    + "."
                : "The workspace has no stack \""
                    + stack
                    + "\"."
                    + Suggestions.didYouMean(stack, stackNames()));
      }
    }
    List<StackReport> asked = reports.stream().filter(stack -> includes(stack.id())).toList();
    Set<String> services =
        asked.stream()
            .flatMap(stack -> stack.services().stream())
            .map(ServiceReport::name)
            .collect(Collectors.toSet());
    for (String service : scope.services()) {
      if (!services.contains(service)
          && asked.stream().noneMatch(stack -> stack.sync() == SyncState.UNKNOWN)) {
        throw new DriftlineException(
            "There is no service \""
                + service
                + "\" there."
                + Suggestions.didYouMean(service, services));
      }
    }
  }

  boolean includes(StackId stack) {
    return scope.stacks().isEmpty() || scope.stacks().contains(stack.name());
  }

  private Set<String> stackNames() {
    return workspace.stacks().stream().map(stack -> stack.id().name()).collect(Collectors.toSet());
  }
}
