package dev.driftline.fleet.logs;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.LogSource;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.drift.secrets.SwarmMasking;
import dev.driftline.fleet.scan.HostScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one read of a host says about the logs that a query asks for. */
final class LogTargets {
  /** A log, and how its lines are masked. For a swarm's service, {@code tasks} names them by ID. */
  record Target(
      LogSource log, LogLine.Source source, Map<String, LogLine.Source> tasks, Secrets secrets) {}

  private final List<Target> targets = new ArrayList<>();
  private final Set<String> projects = new HashSet<>();
  private final LogQuery query;
  private final String host;
  private final LiveHost state;
  private final @Nullable HostFiles files;

  LogTargets(
      HostScan scan, LiveHost state, LogQuery query, SecretNames names, @Nullable HostFiles files) {
    this.files = files;
    this.query = query;
    this.host = scan.host().name();
    this.state = state;
    for (HostScan.Verdict verdict : scan.verdicts()) {
      add(verdict.report(), verdict.source().read().config().project(), verdict::secrets);
    }
    for (StackReport stack : scan.unmanaged()) {
      add(stack, stack.id().name(), () -> new Secrets(names));
    }
  }

  List<Target> all() {
    return targets;
  }

  /** Whether a new container or service with these labels could be one of them. */
  boolean mayInclude(JsonNode labels) {
    String project =
        labels.path(SwarmState.NAMESPACE).asText(labels.path(ComposeLabels.PROJECT).asText());
    return !labels.has(DriftlineLabels.HELPER)
        && !labels.has(SwarmState.TASK)
        && (project.isEmpty() || projects.contains(project));
  }

  private void add(StackReport stack, String project, Supplier<Secrets> own) {
    if (!query.scope().stacks().contains(stack.id().name())) {
      return;
    }
    projects.add(project);
    Inventory inventory = state.inventory();
    Secrets secrets = taught(own.get(), inventory);
    if (files != null
        && (stack.sync() == SyncState.UNKNOWN || stack.sync() == SyncState.UNMANAGED)) {
      // No compose file says what its secrets are, but its mounts do.
      Set<String> mounted =
          new Projects(state)
              .members(project).stream()
                  .flatMap(container -> container.mounts().valueStream())
                  .filter(mount -> mount.path("Destination").asText().startsWith("/run/secrets/"))
                  .map(mount -> mount.path("Source").asText())
                  .collect(Collectors.toSet());
      files.read(mounted, mounted).values().stream()
          .flatMap(file -> Stream.ofNullable(file.bytes()))
          .forEach(secrets::learnFile);
    }
    // A replacement that is still under way is a member, although no report lists it.
    Map<String, String> services = new LinkedHashMap<>();
    new Projects(state).members(project).forEach(each -> services.put(each.id(), each.service()));
    for (ServiceReport service : stack.services()) {
      if (service.swarm() == null) {
        service.containers().forEach(each -> services.put(each.id(), service.name()));
      }
    }
    services.forEach(
        (id, service) -> inventory.container(id).ifPresent(found -> add(found, service, secrets)));
    Set<String> listed =
        stack.services().stream()
            .flatMap(service -> Stream.ofNullable(service.swarm()))
            .map(SwarmServiceReport::name)
            .collect(Collectors.toSet());
    for (SwarmService service : inventory.swarm().services()) {
      // A stack whose files do not load may list none.
      if ((listed.contains(service.name()) || service.stack().equals(project))
          && query.includesService(service.shortName())) {
        targets.add(
            new Target(
                LogSource.of(service),
                new LogLine.Source(host, service.shortName(), service.name()),
                tasks(service),
                secrets));
      }
    }
  }

  private void add(Container container, String service, Secrets secrets) {
    // During a replacement, either container may have a temporary name.
    String name = container.name().replaceAll("^\\p{XDigit}{12}_|-replaced-\\p{XDigit}{12}$", "");
    if (!container.label(ComposeLabels.PROJECT).isEmpty()) {
      projects.add(container.label(ComposeLabels.PROJECT));
    }
    if (query.includesService(service)
        && (query.includesContainer(name) || query.includesContainer(container.name()))) {
      targets.add(
          new Target(
              LogSource.of(container), new LogLine.Source(host, service, name), Map.of(), secrets));
    }
  }

  private Map<String, LogLine.Source> tasks(SwarmService service) {
    SwarmState swarm = state.inventory().swarm();
    Map<String, LogLine.Source> named = new HashMap<>();
    for (SwarmTask task : swarm.tasksOf(service)) {
      // One that waits for a node is named once it prints.
      swarm
          .node(task.nodeId())
          .map(SwarmNode::name)
          .ifPresent(node ->
              named.put(
                  task.id(),
                  new LogLine.Source(
                      node,
                      service.shortName(),
                      "%s.%s.%.6s"
                          .formatted(
                              service.name(),
                              task.slot() == 0 ? node : Integer.toString(task.slot()),
                              task.id()))));
    }
    return named;
  }

  /** The stack's own secrets, and those that were rotated in the files but still run. */
  private static Secrets taught(Secrets secrets, Inventory inventory) {
    inventory.containers().forEach(secrets::learn);
    inventory.swarm().services().forEach(service -> SwarmMasking.teach(secrets, service));
    for (SwarmTask task : inventory.swarm().tasks()) {
      for (String variable : Json.strings(task.spec().at("/ContainerSpec/Env"))) {
        String[] parts = variable.split("=", 2);
        secrets.learn(parts[0], parts.length > 1 ? parts[1] : "");
      }
    }
    if (inventory.swarm().services().isEmpty()) {
      // A worker does not know its tasks' files, so any of their variables may be a secret.
      inventory.containers().stream()
          .filter(container -> container.hasLabel(SwarmState.TASK))
          .flatMap(task -> Json.strings(task.config().path("Env")).stream())
          .forEach(variable -> secrets.learn(variable.substring(variable.indexOf('=') + 1)));
    }
    return secrets;
  }
}
