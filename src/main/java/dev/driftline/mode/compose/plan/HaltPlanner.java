package dev.driftline.mode.compose.plan;

import dev.driftline.actual.backup.DataProbe;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Network;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.mode.compose.backup.DataSizes;
import dev.driftline.mode.compose.check.Members;
import dev.driftline.mode.compose.check.Namespaces;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.plan.HaltOperation.Remove;
import dev.driftline.mode.compose.plan.HaltOperation.Stop;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans the parking, the retirement or the backup of a compose stack: dependants first, and no
 * volume.
 */
public final class HaltPlanner {
  private final StackAssessment stack;
  private final PlanOptions options;
  private final List<Container> own;
  private final List<HaltOperation> operations = new ArrayList<>();
  private final List<String> cautions = new ArrayList<>();
  private final List<Finding> leftAlone = new ArrayList<>();

  private HaltPlanner(StackAssessment stack, PlanOptions options) {
    this.stack = stack;
    this.options = options;
    this.own = ownContainers(stack);
  }

  /** Those of an inactive profile too. An undeclared service comes before all. */
  static List<Container> ownContainers(StackAssessment stack) {
    StackContext context = stack.context();
    List<String> order = stack.services().reversed().stream().map(ServiceAssessment::name).toList();
    return context.projects().members(context.project()).stream()
        .filter(container ->
            stack.members().owns(container)
                || (context.desired().project().inactiveServices().contains(container.service())
                    && container.label(ComposeLabels.WORKING_DIR).equals(context.workingDir())))
        .sorted(
            Comparator.<Container>comparingInt(container -> order.indexOf(container.service()))
                .thenComparing(Container::name))
        .toList();
  }

  public static Set<String> runningServices(StackAssessment stack) {
    return ownContainers(stack).stream()
        .filter(Container::running)
        .map(Container::service)
        .collect(Collectors.toSet());
  }

  public static Plan plan(StackAssessment stack, PlanOptions options, DataProbe probe) {
    List<Finding> locks =
        stack.locks().stream().filter(lock -> lock.liftedBy() != Consent.DROPPED_FILE).toList();
    if (!stack.trusted() || !locks.isEmpty()) {
      return Plan.none(stack.report(), options, stack.trusted() ? locks : List.of());
    }
    HaltPlanner planner = new HaltPlanner(stack, options);
    Members members = stack.members();
    (options.services().isEmpty() ? members.helpers() : members.strays())
        .forEach(helper -> planner.operations.add(new ComposeOperation.Sweep(helper)));
    if (options.goal() instanceof Goal.Down) {
      planner.retire();
    } else if (!(options.goal() instanceof Goal.BackedUp(boolean stopped))) {
      planner.park();
    } else if (stopped) {
      planner.own.stream()
          .filter(Container::running)
          .forEach(container -> planner.operations.add(new Stop(container, "its data is to move")));
    }
    BackupPlanner backups =
        new BackupPlanner(
            stack, options, new DataSizes(stack.context(), probe), planner.operations);
    if (!backups.refusals().isEmpty()) {
      return Plan.none(stack.report(), options, backups.refusals());
    }
    planner.cautions.addAll(backups.cautions());
    return new Plan(
        stack.report(),
        options,
        Basis.of(stack, planner.operations),
        backups.operations(),
        List.copyOf(planner.leftAlone),
        List.copyOf(planner.cautions));
  }

  private void park() {
    boolean pruning = options.prune() && !stack.services().isEmpty();
    for (Container container : own) {
      if (!options.includes(container.service())) {
        continue;
      }
      if (pruning && stack.members().isOrphan(container)) {
        operations.add(new Remove(container, "the files no longer declare " + container.service()));
      } else if (container.running()) {
        operations.add(new Stop(container, "the stack is parked"));
        warnOfGuests(container);
        if (container.hostConfig().at("/RestartPolicy/Name").asText().equals("always")) {
          cautions.add(
              container.name()
                  + " has restart: always, so it starts again when its engine does. With unless-stopped it stays parked.");
        }
      }
    }
    stack.findings().stream()
        .filter(finding ->
            !pruning
                && finding.kind() == Kind.ORPHAN
                && finding.isDrift()
                && finding.field() == null)
        .forEach(leftAlone::add);
  }

  private void retire() {
    for (Container container : own) {
      operations.add(new Remove(container, "the stack is retired"));
      warnOfGuests(container);
    }
    for (Network network : stack.context().inventory().networks()) {
      if (network.label(ComposeLabels.PROJECT).equals(stack.context().project())
          && !isExternal(network)) {
        List<String> others =
            others()
                .filter(other -> other.endpoints().has(network.name()))
                .map(Container::name)
                .toList();
        if (others.isEmpty()) {
          operations.add(new ComposeOperation.RemoveNetwork(network, "nothing else uses it"));
        } else {
          cautions.add(
              "Network %s stays, as it is used by %s."
                  .formatted(network.name(), String.join(", ", others)));
        }
      }
    }
    Set<String> volumes = new TreeSet<>();
    own.forEach(container -> volumes.addAll(container.volumeNames()));
    List<String> named = volumes.stream().filter(name -> !name.matches("[0-9a-f]{64}")).toList();
    if (!named.isEmpty()) {
      cautions.add("These volumes are kept: " + String.join(", ", named) + ".");
    }
    if (named.size() < volumes.size()) {
      cautions.add(
          "Anonymous volumes are kept too, and the next sync mounts them again. Until then, docker volume prune would remove them.");
    }
  }

  private boolean isExternal(Network network) {
    return stack.context().desired().networks().stream()
        .anyMatch(desired -> desired.external() && desired.name().equals(network.name()));
  }

  private void warnOfGuests(Container container) {
    others()
        .filter(other -> other.running() && Namespaces.sharedField(other, container).isPresent())
        .forEach(other ->
            cautions.add(
                "Stopping %s cuts off %s, which shares its namespace."
                    .formatted(container.name(), other.name())));
  }

  private Stream<Container> others() {
    Set<String> ids =
        Stream.concat(own.stream(), stack.members().helpers().stream())
            .map(Container::id)
            .collect(Collectors.toSet());
    return stack.context().inventory().containers().stream()
        .filter(other -> !ids.contains(other.id()));
  }
}
