package dev.driftline.mode.swarm.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.SyncState;
import dev.driftline.mode.swarm.check.SwarmAssessment;
import dev.driftline.mode.swarm.check.SwarmContext;
import dev.driftline.mode.swarm.compare.FileVersions;
import dev.driftline.mode.swarm.compare.SecretHash;
import dev.driftline.mode.swarm.plan.SwarmOperation.Deploy;
import dev.driftline.mode.swarm.plan.SwarmOperation.Remove;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.ServiceMode;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans the parking or the retirement of a swarm stack. Only what bears its namespace is touched.
 */
public final class SwarmHaltPlanner {
  private static final String UNUSED = "nothing else uses it";

  private final SwarmAssessment stack;
  private final SwarmContext context;
  private final PlanOptions options;
  private final List<Operation> operations = new ArrayList<>();
  private final List<String> cautions = new ArrayList<>();

  public SwarmHaltPlanner(SwarmAssessment stack, PlanOptions options) {
    this.stack = stack;
    this.context = stack.context();
    this.options = options;
  }

  public static Set<String> runningServices(SwarmContext context) {
    return own(context)
        .filter(service -> runs(service, context.swarm()))
        .map(SwarmService::shortName)
        .collect(Collectors.toSet());
  }

  public Plan plan() {
    if (stack.report().sync() == SyncState.UNKNOWN) {
      return Plan.none(stack.report(), options, List.of());
    }
    boolean retiring = options.goal() instanceof Goal.Down;
    boolean pruning = options.prune() && !stack.services().isEmpty();
    for (SwarmService service :
        own(context).filter(each -> options.includes(each.shortName())).toList()) {
      if (retiring) {
        remove(service, "the stack is retired");
      } else if (pruning && stack.orphans().contains(service)) {
        remove(service, "the files do not declare it");
      } else if (runs(service, context.swarm())) {
        park(service);
      }
    }
    if (retiring) {
      stack.files().forEach(this::removeVersions);
      context.inventory().networks().stream().filter(this::isOwn).forEach(this::removeNetwork);
    }
    return new Plan(
        stack.report(),
        options,
        SwarmPlanner.basis(stack, operations),
        List.copyOf(operations),
        stack.report().findings().stream()
            .filter(finding -> !retiring && !pruning && finding.kind() == Kind.ORPHAN)
            .toList(),
        List.copyOf(cautions));
  }

  private static Stream<SwarmService> own(SwarmContext context) {
    return context.ownServices().sorted(Comparator.comparing(SwarmService::name));
  }

  private static boolean runs(SwarmService service, SwarmState swarm) {
    ServiceMode mode = ServiceMode.of(service.spec());
    return mode.isJob()
        ? swarm.tasksOf(service).stream().anyMatch(task -> !task.ended())
        : mode.isGlobal() || ServiceMode.replicas(service.spec()) > 0;
  }

  private void park(SwarmService service) {
    if (ServiceMode.of(service.spec()) != ServiceMode.REPLICATED) {
      remove(service, "it cannot be scaled to 0; a sync creates it again once the stack runs");
      return;
    }
    ObjectNode spec = service.spec().deepCopy();
    spec.withObject("/Mode/Replicated").put("Replicas", 0);
    operations.add(
        new Deploy(service.shortName(), spec, service, "scale to 0, as the stack is parked"));
    warnOfAnonymousVolumes(service);
  }

  private void remove(SwarmService service, String reason) {
    operations.add(new Remove("service", service.id(), service.name(), reason));
    warnOfAnonymousVolumes(service);
  }

  private void warnOfAnonymousVolumes(SwarmService service) {
    for (JsonNode mount : service.spec().at(SpecPaths.MOUNTS)) {
      if (mount.path("Type").asText().equals("volume") && !mount.has("Source")) {
        cautions.add(
            "%s: Swarm removes the anonymous volume at %s with its task. To keep data, name the volume."
                .formatted(service.shortName(), mount.path("Target").asText()));
      }
    }
  }

  private void removeVersions(FileVersions file) {
    FileKind kind = file.desired().kind();
    for (SwarmFile version : file.desired().external() ? List.<SwarmFile>of() : file.versions()) {
      String target = kind.word() + " " + version.name();
      if (!version.label(SwarmState.NAMESPACE).equals(context.namespace())) {
        continue;
      }
      if (kind == FileKind.SECRET && !version.hasLabel(SecretHash.LABEL)) {
        cautions.add(
            "The "
                + target
                + " stays: Driftline did not create it, so the files may not hold its content.");
      } else {
        removeUnlessUsed(
            new Remove(kind.word(), version.id(), target, UNUSED),
            others()
                .filter(other -> kind.namesIn(other.spec()).contains(version.name()))
                .map(SwarmService::name));
      }
    }
  }

  private boolean isOwn(Network network) {
    return network.label(SwarmState.NAMESPACE).equals(context.namespace())
        && context.desired().networks().stream()
            .noneMatch(desired -> desired.external() && desired.name().equals(network.name()));
  }

  private void removeNetwork(Network network) {
    Stream<String> services =
        others()
            .filter(other ->
                other.spec().at(SpecPaths.NETWORKS).findValuesAsText("Target").stream()
                    .anyMatch(Set.of(network.id(), network.name())::contains))
            .map(SwarmService::name);
    Stream<String> containers =
        context.inventory().containers().stream()
            .filter(container ->
                container.endpoints().has(network.name()) && !container.hasLabel(SwarmState.TASK))
            .map(Container::name);
    removeUnlessUsed(
        new Remove("network", network.id(), "network " + network.name(), UNUSED),
        Stream.concat(services, containers));
  }

  private void removeUnlessUsed(Remove removal, Stream<String> users) {
    String names = users.collect(Collectors.joining(", "));
    if (names.isEmpty()) {
      operations.add(removal);
    } else {
      cautions.add("The %s stays, as it is used by %s.".formatted(removal.target(), names));
    }
  }

  private Stream<SwarmService> others() {
    return context.swarm().services().stream()
        .filter(service -> !service.stack().equals(context.namespace()));
  }
}
