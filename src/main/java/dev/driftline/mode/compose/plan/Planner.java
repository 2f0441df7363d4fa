package dev.driftline.mode.compose.plan;

import dev.driftline.actual.backup.DataProbe;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.backup.DataSizes;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation.Create;
import dev.driftline.mode.compose.plan.ComposeOperation.CreateResource;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.Recover;
import dev.driftline.mode.compose.plan.ComposeOperation.RecreateNetwork;
import dev.driftline.mode.compose.plan.ComposeOperation.Remove;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Plans the sync of a compose stack: recovery, images, networks and volumes, then the services in
 * dependency order, and removals last.
 */
public final class Planner {
  private final StackAssessment stack;
  private final PlanOptions options;
  private final Blockers blockers;
  private final RestorePlanner restore;

  private Planner(StackAssessment stack, PlanOptions options) {
    this.restore = new RestorePlanner(stack, options);
    this.stack = stack;
    this.options = options;
    this.blockers = new Blockers(stack, options);
  }

  public static Plan plan(StackAssessment stack, PlanOptions options, DataProbe probe) {
    if (!stack.trusted()) {
      return Plan.none(stack.report(), options, List.of());
    }
    List<Finding> locks = stack.locks().stream().filter(lock -> !options.accepts(lock)).toList();
    return locks.isEmpty()
        ? new Planner(stack, options).plan(new DataSizes(stack.context(), probe))
        : Plan.none(stack.report(), options, locks);
  }

  private Plan plan(DataSizes sizes) {
    List<ComposeOperation> operations;
    BackupPlanner backups;
    do {
      do {
        operations = draft();
      } while (blockers.review(operations));
      backups = new BackupPlanner(stack, options, sizes, operations);
    } while (blockers.waitFor(backups.refusals()));
    // Data must not go back under a service that could not be started on it.
    if (!restore.obstacles().isEmpty()
        || (options.restored() != null && !blockers.findings().isEmpty())) {
      return Plan.none(
          stack.report(),
          options,
          Stream.concat(restore.obstacles().stream(), blockers.findings().stream()).toList());
    }
    return new Plan(
        stack.report(),
        options,
        Basis.of(stack, operations),
        backups.operations(),
        options.goal().onlyData() ? List.of() : leftAlone(operations),
        Stream.of(Cautions.of(stack, operations), backups.cautions(), restore.cautions())
            .flatMap(List::stream)
            .distinct()
            .toList());
  }

  private List<ComposeOperation> draft() {
    NetworkPlanner networkPlanner = new NetworkPlanner(stack, options, blockers.services());
    List<RecreateNetwork> networks = networkPlanner.toRecreate();
    Set<String> renewed = new HashSet<>();
    for (ComposeOperation operation : replicas(networks, Set.of())) {
      if (operation instanceof Create || operation instanceof Replace) {
        renewed.add(((OnReplica) operation).service().name());
      }
    }
    Map<String, ComposeOperation> images =
        new ImagePlanner(stack, options).plan(renewed, blockers.services());
    Map<Boolean, List<ComposeOperation>> byRemoval =
        replicas(networks, images.keySet()).stream()
            .collect(Collectors.partitioningBy(Remove.class::isInstance));
    List<ComposeOperation> replicas = byRemoval.getOrDefault(false, List.of());

    List<ComposeOperation> operations = new ArrayList<>();
    stack.members().strays().forEach(stray -> operations.add(new ComposeOperation.Sweep(stray)));
    operations.addAll(recoveries());
    operations.addAll(images.values());
    operations.addAll(resourcesToCreate(replicas, networks));
    Optional.ofNullable(restore.operation()).ifPresent(operations::add);
    operations.addAll(deliveries().plan(replicas));
    operations.addAll(HookPlanner.order(stack, networks, replicas, restore.operation() != null));
    operations.addAll(byRemoval.getOrDefault(true, List.of()));
    operations.addAll(removals());
    operations.addAll(networkPlanner.toRemove(operations));
    return operations;
  }

  private List<ComposeOperation> replicas(
      List<RecreateNetwork> networks, Set<String> fetchedImages) {
    Set<String> cycled =
        networks.stream().flatMap(RecreateNetwork::removed).collect(Collectors.toSet());
    ReplicaPlanner planner =
        new ReplicaPlanner(
            stack, options, cycled, fetchedImages, deliveries().outdated(), restore.operation());
    List<ComposeOperation> operations = new ArrayList<>();
    for (ServiceAssessment service : stack.services()) {
      operations.addAll(planner.plan(service, blockers.services().contains(service.name())));
    }
    return operations;
  }

  private DeliveryPlanner deliveries() {
    return new DeliveryPlanner(stack, options, blockers.services());
  }

  /** What is undone goes first and latest first, as it would have in the sync that was cut off. */
  private List<Recover> recoveries() {
    List<Interrupted> pairs = stack.members().interrupted();
    return Stream.concat(
            pairs.reversed().stream().filter(pair -> !pair.finishable()),
            pairs.stream().filter(Interrupted::finishable))
        .map(pair -> {
          Optional<ServiceAssessment> service = stack.service(pair.old().service());
          return new Recover(
              pair,
              service.map(ServiceAssessment::service).orElse(null),
              service.map(ServiceAssessment::lifetime).orElse(Lifetime.SERVICE));
        })
        .toList();
  }

  private List<CreateResource> resourcesToCreate(
      List<ComposeOperation> replicas, List<RecreateNetwork> later) {
    List<DesiredService> changing =
        replicas.stream()
            .filter(OnReplica.class::isInstance)
            .map(operation -> ((OnReplica) operation).service())
            .toList();
    boolean whole = options.whole() && blockers.services().isEmpty();
    return stack.resources().stream()
        .filter(resource ->
            resource.needsCreating()
                && (resource.obstacle() == null || blockers.accepted(resource.obstacle())))
        .filter(resource ->
            resource.inTheWay().isEmpty()
                && later.stream()
                    .noneMatch(operation -> operation.network().equals(resource.desired())))
        .sorted(NetworkPlanner.declaredSubnetsFirst())
        .filter(resource -> whole || changing.stream().anyMatch(resource::usedBy))
        .map(resource -> new CreateResource(resource.type(), resource.desired()))
        .toList();
  }

  private List<Remove> removals() {
    List<Remove> operations = new ArrayList<>();
    for (ServiceAssessment service : stack.services().reversed()) {
      if (options.includes(service.name())) {
        service
            .surplus()
            .forEach(replica ->
                operations.add(
                    new Remove(service.service(), replica.container(), "it is a surplus replica")));
      }
    }
    // An orphan may be the old name of a service that cannot be brought up.
    boolean stranded =
        blockers.services().stream().anyMatch(service -> stack.members().of(service).isEmpty());
    if (options.prune() && !stack.services().isEmpty() && !stranded) {
      stack.members().orphans().stream()
          .filter(orphan -> options.includes(orphan.service()))
          .forEach(orphan ->
              operations.add(
                  new Remove(null, orphan, "the files no longer declare " + orphan.service())));
    }
    operations.removeIf(remove -> blockers.lacksBackup(remove.container().service()));
    return operations;
  }

  private List<Finding> leftAlone(List<ComposeOperation> operations) {
    Set<String> pruned = new HashSet<>();
    Set<String> recreated = new HashSet<>();
    for (ComposeOperation operation : operations) {
      if (operation instanceof Remove remove) {
        pruned.add(remove.container().service());
      } else if (operation instanceof RecreateNetwork network) {
        recreated.add(network.network().name());
      }
    }
    Set<Finding> left = new LinkedHashSet<>(blockers.findings());
    for (Finding finding : stack.findings()) {
      String service = finding.service();
      boolean stays =
          service != null
              && options.includes(service)
              && (finding.kind() == Kind.ORPHAN
                  ? finding.field() == null && !pruned.contains(service)
                  : finding.remedy() == Remedy.MANUAL && blockers.services().contains(service));
      if (stays && !blockers.accepted(finding)) {
        left.add(finding);
      }
    }
    stack.resources().stream()
        .filter(resource ->
            options.services().isEmpty() && !recreated.contains(resource.desired().name()))
        .flatMap(resource -> resource.findings().stream())
        .filter(finding ->
            finding.isDrift() && finding.remedy() != Remedy.CREATE && !blockers.accepted(finding))
        .forEach(left::add);
    left.addAll(deliveries().leftAlone());
    return List.copyOf(left);
  }
}
