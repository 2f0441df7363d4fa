package dev.driftline.drift.check;

import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reports on containers that have no desired side: unmanaged ones, and a broken stack's. */
public record Undeclared(LiveHost host, Projects projects) {
  /** The stack under which containers of no project and no manager are listed. */
  public static final String STANDALONE = "(standalone)";

  /** One for each project that no stack declares, for each other manager, and for the rest. */
  public List<StackReport> stacks(
      String hostName, List<StackConfig> declared, Set<String> claimed) {
    Set<String> stackNames =
        declared.stream().map(stack -> stack.id().name()).collect(Collectors.toSet());
    List<StackReport> stacks = new ArrayList<>();
    for (String project : projects.names()) {
      if (!claimed.contains(project)) {
        StackId id =
            new StackId(stackNames.contains(project) ? project + " (project)" : project, hostName);
        stacks.add(unmanaged(id, project, projects.members(project)));
      }
    }
    projects.strangers().stream()
        .filter(container -> !container.hasLabel(SwarmState.TASK)) // reported with their services
        .collect(Collectors.groupingBy(this::groupOf, TreeMap::new, Collectors.toList()))
        .forEach((group, containers) ->
            stacks.add(unmanaged(new StackId(group, hostName), "", containers)));
    return stacks;
  }

  /** A stack whose files could not be read: what runs is known, but not whether it should. */
  public StackReport unknown(StackConfig config, Finding cause) {
    List<Container> members = projects.members(config.project());
    List<ServiceReport> services = services(members, config.project(), SyncState.UNKNOWN);
    Health health = services.isEmpty() ? Health.UNKNOWN : overall(services);
    return new StackReport(
        config.id(),
        config.folder().toString(),
        SyncState.UNKNOWN,
        health,
        List.of(cause),
        services,
        resources(config.project(), SyncState.UNKNOWN));
  }

  public List<ServiceReport> services(List<Container> containers, String project, SyncState sync) {
    Map<String, List<ContainerReport>> byService = new TreeMap<>();
    for (Container container :
        containers.stream().sorted(Comparator.comparing(Container::name)).toList()) {
      String service =
          projects.projectOf(container).isPresent() ? container.service() : container.name();
      byService
          .computeIfAbsent(service, name -> new ArrayList<>())
          .add(
              container(
                  container,
                  sync,
                  health(container),
                  Owners.ofContainer(container, projects, project),
                  List.of()));
    }
    List<ServiceReport> services = new ArrayList<>();
    byService.forEach((name, reports) -> {
      Health health =
          reports.stream().map(ContainerReport::health).reduce(Health.HEALTHY, Health::worse);
      services.add(new ServiceReport(name, sync, health, null, 0, null, reports, List.of()));
    });
    return services;
  }

  public static ContainerReport container(
      Container container,
      SyncState sync,
      ContainerHealth health,
      Owner owner,
      List<FieldComparison> fields) {
    return new ContainerReport(
        container.id(),
        container.name(),
        health.status(),
        container.image(),
        container.imageId(),
        sync,
        health.health(),
        owner,
        fields,
        container.publishedPorts().findValuesAsText("HostPort").stream().distinct().toList());
  }

  private StackReport unmanaged(StackId id, String project, List<Container> containers) {
    List<ServiceReport> services = services(containers, project, SyncState.UNMANAGED);
    Owner owner = Owners.ofContainer(containers.getFirst(), projects, project);
    String message =
        owner.foreign()
            ? "No stack declares these containers. "
                + owner.name()
                + " runs them ("
                + owner.evidence()
                + "); change them there."
            : "No stack declares these containers, so Driftline leaves them alone. To manage them, adopt "
                + (project.isEmpty()
                    ? "each one."
                    : "the project, or add a stack named " + project + " to the workspace.");
    List<Finding> findings = new ArrayList<>(List.of(Finding.note(Kind.OWNERSHIP, message)));
    for (Container container : containers) {
      String problem = health(container).problem();
      if (problem != null) {
        findings.add(
            Finding.warning(Kind.HEALTH, problem)
                .forService(project.isEmpty() ? container.name() : container.service()));
      }
    }
    return new StackReport(
        id,
        null,
        SyncState.UNMANAGED,
        overall(services),
        findings,
        services,
        resources(project, SyncState.UNMANAGED));
  }

  /** With no file to ask, a dependant that waits for its completion is what shows a job. */
  private ContainerHealth health(Container container) {
    String awaited = "," + container.service() + ":service_completed_successfully";
    boolean job =
        projects.projectOf(container).stream()
            .flatMap(project -> projects.members(project).stream())
            .anyMatch(sibling -> ("," + sibling.label(ComposeLabels.DEPENDS_ON)).contains(awaited));
    return ContainerHealth.of(container, job ? Lifetime.JOB : Lifetime.SERVICE, host.inventory());
  }

  private List<ResourceReport> resources(String project, SyncState sync) {
    return Stream.concat(
            resources(ResourceReport.Type.NETWORK, host.inventory().networks(), project, sync),
            resources(ResourceReport.Type.VOLUME, host.inventory().volumes(), project, sync))
        .toList();
  }

  private static Stream<ResourceReport> resources(
      ResourceReport.Type type, List<? extends Labelled> all, String project, SyncState sync) {
    return all.stream()
        .filter(
            resource -> !project.isEmpty() && resource.label(ComposeLabels.PROJECT).equals(project))
        .sorted(Comparator.comparing(Labelled::name))
        .map(resource ->
            new ResourceReport(
                type, resource.name(), sync, Owners.ofResource(resource, project), List.of()));
  }

  private String groupOf(Container container) {
    return Manager.of(container, projects)
        .map(sighting -> "(" + sighting.manager().title() + ")")
        .orElse(STANDALONE);
  }

  private static Health overall(List<ServiceReport> services) {
    return services.stream().map(ServiceReport::health).reduce(Health.HEALTHY, Health::worse);
  }
}
