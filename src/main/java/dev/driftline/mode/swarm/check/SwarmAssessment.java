package dev.driftline.mode.swarm.check;

import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.FieldFindings;
import dev.driftline.drift.check.VariableCheck;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.mode.swarm.compare.FileVersions;
import dev.driftline.mode.swarm.spec.DesiredSwarm;
import dev.driftline.mode.swarm.spec.FileKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that is known about one declared swarm stack. */
public record SwarmAssessment(
    SwarmContext context,
    List<AssessedService> services,
    List<AssessedNetwork> networks,
    List<FileVersions> files,
    List<SwarmService> orphans,
    StackReport report) {

  /** With {@code rotateSecrets}, a secret that cannot be verified counts as changed. */
  public static SwarmAssessment of(SwarmContext context, boolean rotateSecrets) {
    DesiredSwarm desired = context.desired();
    StackConfig config = context.config();
    LiveServices running = new LiveServices(context.inventory());
    List<AssessedNetwork> networks =
        desired.networks().stream().map(network -> AssessedNetwork.of(network, context)).toList();
    List<FileVersions> files =
        desired.files().stream()
            .map(file ->
                new FileVersions(
                    file, context.swarm(), rotateSecrets && file.kind() == FileKind.SECRET))
            .toList();
    SwarmServiceAssessor assessor =
        new SwarmServiceAssessor(
            context,
            running,
            files,
            networks.stream()
                .filter(network -> !network.usable())
                .map(network -> network.desired().name())
                .collect(Collectors.toSet()));
    List<AssessedService> services =
        desired.services().entrySet().stream()
            .map(each -> assessor.assess(each.getKey(), each.getValue()))
            .toList();
    List<SwarmService> live = running.of(config.project());
    Set<String> declared =
        desired.services().values().stream()
            .map(spec -> spec.path("Name").asText())
            .collect(Collectors.toSet());
    List<SwarmService> orphans =
        live.stream()
            .filter(service -> !declared.contains(service.name()))
            .filter(service -> !desired.project().inactiveServices().contains(service.shortName()))
            .toList();

    List<ServiceReport> reports =
        new ArrayList<>(services.stream().map(AssessedService::report).toList());
    Health health = LiveServices.overall(reports);
    List<Finding> findings = new ArrayList<>();
    services.forEach(service -> findings.addAll(service.findings()));
    networks.forEach(network -> findings.addAll(network.findings()));
    findings.addAll(labels(services, context));
    for (SwarmService orphan : orphans) {
      reports.add(running.observe(orphan, SyncState.UNMANAGED, false, List.of()).report());
      findings.add(
          Finding.drift(
                  Kind.ORPHAN,
                  Remedy.REMOVE,
                  "The files do not declare this service. A sync with --prune removes it.")
              .forService(orphan.shortName()));
    }
    orphanNetworks(context)
        .forEach(network ->
            findings.add(
                Finding.warning(
                        Kind.ORPHAN,
                        "Network "
                            + network.name()
                            + " belongs to this stack, but the files no longer declare it.")
                    .withRemedy(Remedy.REMOVE)));
    context.inventory().volumes().stream()
        .filter(volume -> isOrphan(volume, "volumes", context))
        .forEach(volume ->
            findings.add(
                Finding.note(
                    Kind.ORPHAN,
                    "Volume "
                        + volume.name()
                        + " on this node belongs to this stack, but the files no longer declare it. It keeps its data, and no sync removes it.")));
    SyncState sync =
        findings.stream().anyMatch(Finding::isDrift) ? SyncState.DRIFTED : SyncState.IN_SYNC;
    if (VariableCheck.addTo(findings, desired.project()).blanksLiveValue()) {
      sync = SyncState.UNKNOWN;
    } else if (live.isEmpty() && !services.isEmpty()) {
      sync = SyncState.MISSING;
    }

    StackReport report =
        new StackReport(
            config.id(),
            config.folder().toString(),
            sync,
            health,
            findings,
            reports,
            networks.stream().map(AssessedNetwork::report).toList());
    return new SwarmAssessment(context, services, networks, files, orphans, report);
  }

  public static List<Network> orphanNetworks(SwarmContext context) {
    return context.inventory().networks().stream()
        .filter(network ->
            isOrphan(network, "networks", context)
                && context.desired().networks().stream()
                    .noneMatch(desired -> desired.name().equals(network.name())))
        .toList();
  }

  private static boolean isOrphan(Labelled live, String section, SwarmContext context) {
    Project project = context.project();
    String key = live.name().replaceFirst("^" + Pattern.quote(context.namespace() + "_"), "");
    return live.label(SwarmState.NAMESPACE).equals(context.namespace())
        && !project.inactiveResources().contains(section + "." + key)
        && !context.ignores().covers(section + "." + key)
        && project
            .model()
            .path(section)
            .valueStream()
            .noneMatch(declared -> declared.path("name").asText().equals(live.name()));
  }

  private static List<Finding> labels(List<AssessedService> services, SwarmContext context) {
    return services.stream()
        .flatMap(service -> service.files().stream())
        .flatMap(use ->
            Stream.ofNullable(use.live())
                .flatMap(live ->
                    use.versions().labels(live, context.project(), context.ignores()).stream()))
        .flatMap(field -> FieldFindings.of(field).stream())
        .distinct()
        .toList();
  }
}
