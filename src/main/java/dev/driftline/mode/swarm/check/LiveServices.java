package dev.driftline.mode.swarm.check;

import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.report.swarm.NodeReport;
import dev.driftline.drift.report.swarm.TaskReport;
import dev.driftline.drift.report.swarm.TaskReport.Phase;
import dev.driftline.mode.swarm.health.ServiceHealth;
import dev.driftline.mode.swarm.health.TaskHistory;
import dev.driftline.mode.swarm.placement.Scheduler;
import dev.driftline.mode.swarm.spec.ServiceImage;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports on what runs in a swarm, whether or not a file declares it. */
public final class LiveServices {
  /** The stack under which services of no stack are listed. */
  private static final String LOOSE = "(swarm services)";

  /** A service's report, with the findings about its health. */
  record Observed(ServiceReport report, List<Finding> findings) {}

  private final SwarmState swarm;
  private final Scheduler scheduler;
  private final Instant now;

  public LiveServices(Inventory inventory) {
    this.swarm = inventory.swarm();
    this.scheduler = new Scheduler(swarm, inventory.networks(), List.of());
    this.now = Timestamps.read(inventory.info().path("SystemTime"));
  }

  public List<NodeReport> nodes() {
    return scheduler.nodes();
  }

  public List<SwarmService> of(String namespace) {
    return swarm.services().stream().filter(service -> service.stack().equals(namespace)).toList();
  }

  /** Empty for the services of no stack. */
  public List<String> namespaces() {
    return swarm.services().stream().map(SwarmService::stack).distinct().sorted().toList();
  }

  /** {@code taken} are the names that other stacks on this host go by. */
  public StackReport unmanaged(String namespace, String host, Set<String> taken) {
    String name = taken.contains(namespace) ? namespace + " (swarm)" : namespace;
    String advice =
        namespace.isEmpty()
            ? "These services belong to no stack, so Driftline leaves them alone."
            : "No stack declares these services, so Driftline leaves them alone. To compare them, add a stack named "
                + namespace
                + " with mode: swarm to the workspace.";
    return stack(
        new StackId(namespace.isEmpty() ? LOOSE : name, host),
        null,
        namespace,
        SyncState.UNMANAGED,
        Finding.note(Kind.OWNERSHIP, advice));
  }

  /** A stack whose files could not be read: what runs is known, but not whether it should. */
  public StackReport unknown(StackConfig config, Finding cause) {
    return stack(
        config.id(), config.folder().toString(), config.project(), SyncState.UNKNOWN, cause);
  }

  static Owner owner(Labelled object, String namespace) {
    String stack = object.label(SwarmState.NAMESPACE);
    return stack.isEmpty()
        ? new Owner("No stack", "no label " + SwarmState.NAMESPACE, !namespace.isEmpty())
        : new Owner(
            "Swarm stack " + stack, "label " + SwarmState.NAMESPACE, !stack.equals(namespace));
  }

  static Health overall(List<ServiceReport> services) {
    return services.stream()
        .map(ServiceReport::health)
        .reduce(Health::worse)
        .orElse(Health.UNKNOWN);
  }

  Instant now() {
    return now;
  }

  Observed observe(
      SwarmService service, SyncState sync, boolean listedAsJob, List<FieldComparison> fields) {
    TaskHistory history = new TaskHistory(service, swarm, listedAsJob);
    ServiceHealth judged = new ServiceHealth(history, scheduler, now);
    boolean idle = history.wanted() == 0 && sync != SyncState.IN_SYNC;
    Health health = judged.health().worse(idle ? Health.STOPPED : Health.HEALTHY);
    List<ContainerReport> tasks =
        history
            .tasks()
            .filter(task ->
                history.phase(task).live()
                    || (history.phase(task) == Phase.FINISHED && history.isCurrent(task)))
            .map(task -> container(task, history, sync, judged, fields))
            .toList();
    return new Observed(
        new ServiceReport(
            service.shortName(), sync, health, null, 0, null, tasks, fields, judged.report()),
        judged.findings());
  }

  private static ContainerReport container(
      SwarmTask task,
      TaskHistory history,
      SyncState sync,
      ServiceHealth judged,
      List<FieldComparison> fields) {
    TaskReport report = history.report(task);
    SwarmService service = history.service();
    return new ContainerReport(
        task.status().at("/ContainerStatus/ContainerID").asText(task.id()),
        // As Swarm names the container, but for the task's ID, which is cut short.
        service.name()
            + "."
            + report.slot()
            + "."
            + task.id().substring(0, Math.min(6, task.id().length())),
        report.state() + (report.node().isEmpty() ? "" : " on " + report.node()),
        ServiceImage.unpinned(Json.text(task.spec().at("/ContainerSpec/Image"))),
        "",
        sync,
        judged.of(task),
        owner(service, service.stack()),
        fields);
  }

  private StackReport stack(
      StackId id, @Nullable String source, String namespace, SyncState sync, Finding first) {
    List<Observed> observed =
        of(namespace).stream().map(service -> observe(service, sync, false, List.of())).toList();
    List<ServiceReport> services = observed.stream().map(Observed::report).toList();
    List<Finding> findings =
        Stream.concat(Stream.of(first), observed.stream().flatMap(each -> each.findings().stream()))
            .toList();
    return new StackReport(id, source, sync, overall(services), findings, services, List.of());
  }
}
