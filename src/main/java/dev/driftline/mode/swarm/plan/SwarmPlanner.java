package dev.driftline.mode.swarm.plan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.drift.check.Subnet;
import dev.driftline.drift.check.VariableCheck;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.mode.swarm.check.AssessedNetwork;
import dev.driftline.mode.swarm.check.AssessedService;
import dev.driftline.mode.swarm.check.FileUse;
import dev.driftline.mode.swarm.check.SwarmAssessment;
import dev.driftline.mode.swarm.check.SwarmContext;
import dev.driftline.mode.swarm.compare.FileVersions;
import dev.driftline.mode.swarm.placement.Scheduler;
import dev.driftline.mode.swarm.plan.SwarmOperation.CreateFile;
import dev.driftline.mode.swarm.plan.SwarmOperation.CreateNetwork;
import dev.driftline.mode.swarm.plan.SwarmOperation.Deploy;
import dev.driftline.mode.swarm.plan.SwarmOperation.Relabel;
import dev.driftline.mode.swarm.plan.SwarmOperation.Remove;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans a swarm stack: what services need, then the services that differ, then what is pruned. */
public final class SwarmPlanner {
  private final SwarmAssessment stack;
  private final SwarmContext context;
  private final PlanOptions options;
  private final List<Operation> operations = new ArrayList<>();

  public SwarmPlanner(SwarmAssessment stack, PlanOptions options) {
    this.stack = stack;
    this.context = stack.context();
    this.options = options;
  }

  public Plan plan(ImageResolver resolver) {
    if (stack.report().sync() == SyncState.UNKNOWN) {
      return Plan.none(stack.report(), options, List.of());
    }
    List<AssessedService> chosen =
        stack.services().stream()
            .filter(service -> options.includes(service.name()) && !service.blocked())
            .toList();
    List<Change> changes = changes(chosen, resolver);
    List<Deploy> deploys = changes.stream().flatMap(change -> change.operation().stream()).toList();
    networks(deploys);
    files(chosen, deploys);
    operations.addAll(deploys);
    if (prunes()) {
      prune(deploys);
    }

    Scheduler scheduler = context.scheduler();
    Map<String, PlacementReport> placements = new HashMap<>();
    List<String> cautions = new ArrayList<>();
    for (Change change : changes) {
      placements.put(change.service().name(), change.place(scheduler));
      cautions.addAll(change.cautions());
    }
    stack.report().findings().stream()
        .filter(finding ->
            VariableCheck.isFallback(finding) && placements.containsKey(finding.service()))
        .forEach(finding -> cautions.add(finding.message()));
    return new Plan(
        stack.report().placed(placements),
        options,
        basis(stack, operations),
        List.copyOf(operations),
        leftAlone(chosen),
        cautions);
  }

  /** A digest of the files, and of the live objects that these operations rest on. */
  public static String basis(SwarmAssessment stack, List<Operation> operations) {
    SwarmContext context = stack.context();
    Set<String> touched = operations.stream().map(Operation::target).collect(Collectors.toSet());
    ArrayNode parts = Json.array().addAll(context.desired().services().values());
    for (AssessedNetwork network : stack.networks()) {
      parts.add(network.desired().request()).add(network.toCreate());
    }
    for (FileVersions file : stack.files()) {
      parts.add(file.desired().spec());
      file.versions().forEach(version -> parts.add(version.id()).add(version.version()));
    }
    context.swarm().services().stream()
        .filter(service -> touched.contains(service.name()))
        .forEach(service -> parts.add(service.id()).add(service.spec()));
    return Hashes.sha256(Json.compact(parts.add(Json.array(context.ignores().inForce()))));
  }

  private List<Change> changes(List<AssessedService> chosen, ImageResolver resolver) {
    List<Change> changes = chosen.stream().map(service -> new Change(service, options)).toList();
    Map<String, JsonNode> answers =
        resolver.resolve(
            changes.stream()
                .flatMap(change -> change.toResolve().stream())
                .collect(Collectors.toSet()));
    for (Change change : changes) {
      change
          .toResolve()
          .ifPresent(image ->
              Optional.ofNullable(answers.get(image))
                  .ifPresent(answer -> change.pin(image, answer)));
    }
    return changes.stream().filter(change -> change.operation().isPresent()).toList();
  }

  private void networks(List<Deploy> deploys) {
    Set<String> needed =
        deploys.stream()
            .flatMap(deploy -> deploy.spec().at(SpecPaths.NETWORKS).valueStream())
            .map(each -> each.path("Target").asText())
            .collect(Collectors.toCollection(HashSet::new));
    stack.networks().stream()
        .filter(network ->
            network.toCreate()
                && (needed.contains(network.desired().name()) || options.services().isEmpty()))
        // Swarm picks a subnet for a network that declares none, and might pick another's.
        .sorted(Comparator.comparing(network -> Subnet.of(network.desired().request()).isEmpty()))
        .forEach(network -> operations.add(new CreateNetwork(network.desired())));
  }

  private void files(List<AssessedService> chosen, List<Deploy> deploys) {
    Map<String, SwarmOperation> byTarget = new LinkedHashMap<>();
    Consumer<SwarmOperation> add = operation -> byTarget.putIfAbsent(operation.target(), operation);
    for (FileUse use : chosen.stream().flatMap(service -> service.files().stream()).toList()) {
      FileKind kind = use.desired().kind();
      SwarmFile live = use.live();
      if (live != null) {
        List<FieldComparison> labels =
            use.versions().labels(live, context.project(), context.ignores());
        if (!labels.isEmpty()) {
          add.accept(new Relabel(kind, live, use.versions().relabelled(live, labels)));
        }
      } else if (deploys.stream()
          .anyMatch(deploy -> kind.namesIn(deploy.spec()).contains(use.name()))) {
        add.accept(new CreateFile(use.desired(), use.name(), use.cause()));
      }
    }
    operations.addAll(byTarget.values());
  }

  /** Files that render no service are more likely broken than meant. */
  private boolean prunes() {
    return options.prune() && !stack.services().isEmpty();
  }

  private void prune(List<Deploy> deploys) {
    stack.orphans().stream()
        .filter(orphan -> options.includes(orphan.shortName()))
        .forEach(orphan ->
            operations.add(
                new Remove("service", orphan.id(), orphan.name(), "the files do not declare it")));
    Set<String> changing = operations.stream().map(Operation::target).collect(Collectors.toSet());
    List<String> attached =
        Stream.concat(
                context.swarm().services().stream()
                    .filter(service -> !changing.contains(service.name()))
                    .map(SwarmService::spec),
                deploys.stream().map(Deploy::spec))
            .flatMap(spec -> spec.at(SpecPaths.NETWORKS).valueStream())
            .map(each -> each.path("Target").asText())
            .toList();
    SwarmAssessment.orphanNetworks(context).stream()
        .filter(network ->
            options.services().isEmpty()
                && !attached.contains(network.id())
                && !attached.contains(network.name()))
        .filter(network ->
            context.inventory().containers().stream()
                .noneMatch(container ->
                    container.endpoints().has(network.name())
                        && !container.hasLabel(SwarmState.TASK)))
        .forEach(network ->
            operations.add(
                new Remove(
                    "network",
                    network.id(),
                    "network " + network.name(),
                    "the files no longer declare it")));
    // A rollback needs what the previous spec refers to.
    List<JsonNode> specs =
        Stream.concat(
                context.swarm().services().stream()
                    .flatMap(
                        service -> Stream.of(service.spec(), service.json().path("PreviousSpec"))),
                deploys.stream().map(Deploy::spec))
            .toList();
    for (FileVersions file :
        options.services().isEmpty() ? stack.files() : List.<FileVersions>of()) {
      FileKind kind = file.desired().kind();
      file.versions().stream()
          .skip(1)
          .filter(old ->
              old.hasLabel(FileVersions.VERSION_OF)
                  && old.label(SwarmState.NAMESPACE).equals(context.namespace()))
          .filter(old -> specs.stream().noneMatch(spec -> kind.namesIn(spec).contains(old.name())))
          .forEach(old ->
              operations.add(
                  new Remove(
                      kind.word(),
                      old.id(),
                      kind.word() + " " + old.name(),
                      "a version that nothing uses")));
    }
  }

  private List<Finding> leftAlone(List<AssessedService> chosen) {
    Set<String> deployable = chosen.stream().map(AssessedService::name).collect(Collectors.toSet());
    return stack.report().findings().stream()
        .filter(finding ->
            finding.isDrift() && (finding.service() == null || options.includes(finding.service())))
        .filter(finding -> {
          if (finding.kind() == Kind.ORPHAN) {
            return !prunes();
          }
          boolean accepted = options.accepts(finding);
          return (finding.remedy() == Remedy.MANUAL && !accepted)
              || (finding.service() != null && !deployable.contains(finding.service()));
        })
        .toList();
  }
}
