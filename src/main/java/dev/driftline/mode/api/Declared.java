package dev.driftline.mode.api;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.Provenance;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Workload;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stack's files and its verdict, whatever its mode, for the checks that look across stacks. */
public final class Declared {
  private final StackConfig config;
  private final Project project;
  private final Set<String> settled;
  private final boolean deployed;

  private final Mode mode;

  public Declared(StackConfig config, Mode mode, Project project, StackReport report) {
    this.config = config;
    this.mode = mode;
    this.project = project;
    this.deployed = report.sync() != SyncState.MISSING && report.sync() != SyncState.UNKNOWN;
    this.settled =
        report.services().stream()
            .filter(service ->
                service.sync() == SyncState.IN_SYNC && service.health() != Health.DEGRADED)
            .map(ServiceReport::name)
            .collect(Collectors.toSet());
  }

  public StackId id() {
    return config.id();
  }

  public Mode mode() {
    return mode;
  }

  public Project project() {
    return project;
  }

  public List<String> services() {
    return project.services().propertyStream().map(Map.Entry::getKey).toList();
  }

  public Workload workload(String service) {
    return new Workload(mode().spansHosts() ? Workload.UNCLOUD : config.project(), service);
  }

  public int replicas(String service) {
    JsonNode definition = project.service(service);
    return definition.path("scale").asInt(definition.at("/deploy/replicas").asInt(1));
  }

  /**
   * Whether what it lacks is news: not so for a finished job, or a stack that was never deployed.
   */
  public boolean fallsShort(String service) {
    return deployed && !settled.contains(service);
  }

  /** Whether the service is as it should be, even if it runs nothing. */
  public boolean settled(String service) {
    return settled.contains(service);
  }

  /** Where the attribute is written, or else the service. */
  public @Nullable Origin origin(String service, String... attribute) {
    Provenance provenance = project.provenance();
    return provenance
        .origin(Stream.concat(Stream.of("services", service), Stream.of(attribute)).toList())
        .or(() -> provenance.origin(List.of("services", service)))
        .orElse(null);
  }
}
