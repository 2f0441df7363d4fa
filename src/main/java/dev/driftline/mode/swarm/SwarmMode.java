package dev.driftline.mode.swarm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Labelled;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.apply.LockStore;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.drift.secrets.SwarmMasking;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.DeployedImage;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.Mode;
import dev.driftline.mode.api.ScannedHost;
import dev.driftline.mode.api.UnknownAssessment;
import dev.driftline.mode.compose.translate.PreDeploy;
import dev.driftline.mode.swarm.apply.ConfigLock;
import dev.driftline.mode.swarm.check.LiveServices;
import dev.driftline.mode.swarm.spec.DesiredSwarm;
import dev.driftline.mode.swarm.spec.ServiceImage;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A swarm's services. The stack's host is a manager, and its project is the namespace. */
public record SwarmMode() implements Mode {
  @Override
  public boolean schedulesTasks() {
    return true;
  }

  @Override
  public ComposeLoader.Dialect dialect() {
    return ComposeLoader::loadStack;
  }

  @Override
  public HostPaths hostPaths(StackFiles files, @Nullable Project project, ScannedHost host) {
    if (!host.inventory().swarm().known()) {
      throw new DriftlineException(whyNoSwarm(host.name(), host.inventory()));
    }
    // A service has no label that tells from which folder it was deployed.
    String given = files.config().remoteDir();
    return host.paths(
        given == null && host.inventory().local() && files.isLocal() ? files.ownFolder() : given,
        files);
  }

  @Override
  public LoadedStack translate(StackRead read, ScannedHost host) {
    Project project = read.project();
    project
        .services()
        .forEachEntry((name, service) -> {
          if (service.hasNonNull(PreDeploy.KEY)) {
            throw new InputException(
                project
                    .provenance()
                    .origin(List.of("services", name, PreDeploy.KEY))
                    .orElse(read.config().origin()),
                "a swarm stack cannot run the x-pre_deploy of \""
                    + name
                    + "\". Move it to the stack's before_sync, or into a job service.");
          }
        });
    DesiredSwarm desired = DesiredSwarm.of(project, read.files().files(), read.files().labels());
    Secrets secrets = Secrets.of(project, new SecretNames(List.of()));
    desired
        .services()
        .forEach((name, spec) -> {
          String masked = secrets.maskedVariables(name);
          if (!masked.isEmpty()) {
            spec.withObject("/Labels").put(DriftlineLabels.MASKED_ENV, masked);
          }
        });
    return new SwarmStack(read.config(), desired.checkedFor(host.inventory()));
  }

  @Override
  public Assessment unknown(StackConfig config, Finding cause, ScannedHost host) {
    LiveServices running = new LiveServices(host.inventory());
    return new UnknownAssessment(
        running.unknown(config, cause),
        config,
        running.of(config.project()).stream().flatMap(SwarmMasking::asContainers).toList());
  }

  @Override
  public LockStore lock(Engine engine, String project) {
    return new ConfigLock(engine, project);
  }

  @Override
  public Map<String, String> labels(StackConfig stack, String service, ScannedHost host) {
    return host.inventory()
        .swarm()
        .service(stack.project() + "_" + service)
        .map(Labelled::labels)
        .orElse(Map.of());
  }

  @Override
  public Stream<DeployedImage> images(StackReport report, StackConfig stack, LiveHost host) {
    return host.inventory().swarm().services().stream()
        .filter(service -> service.stack().equals(stack.project()))
        .map(service ->
            new DeployedImage(
                service.shortName(),
                ServiceImage.unpinned(service.image()),
                null,
                DeployedImage.digestIn(service.image()).orElse(null)));
  }

  private static String whyNoSwarm(String host, Inventory inventory) {
    JsonNode membership = inventory.info().path("Swarm");
    if (inventory.swarm().error() != null) {
      return host + " is a manager, but could not read its swarm. " + inventory.swarm().error();
    }
    String managers =
        membership
            .path("RemoteManagers")
            .valueStream()
            .map(each -> each.path("Addr").asText())
            .sorted()
            .collect(Collectors.joining(", "));
    return switch (membership.path("LocalNodeState").asText("inactive")) {
      case "active" ->
          host
              + " is a worker, not a manager, so it cannot see the swarm's services. Put the stack on a manager ("
              + managers
              + ").";
      case "locked" -> "The swarm on " + host + " is locked. Unlock it with docker swarm unlock.";
      case "inactive" ->
          host
              + " is in no swarm, so it is no manager. Run docker swarm init there, or drop mode: swarm.";
      default -> host + " has not yet rejoined its swarm. " + Json.text(membership.path("Error"));
    };
  }
}
