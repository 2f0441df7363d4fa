package dev.driftline.mode.swarm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.registry.SwarmApi;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.fleet.scan.Host;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.compose.ComposeStack;
import dev.driftline.mode.swarm.check.SwarmAssessment;
import dev.driftline.mode.swarm.check.SwarmContext;
import dev.driftline.mode.swarm.plan.ImageResolver;
import dev.driftline.mode.swarm.spec.DesiredSwarm;
import dev.driftline.mode.swarm.spec.ServiceImage;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A swarm stack's files, loaded and translated for one manager. */
public record SwarmStack(StackConfig config, DesiredSwarm desired, ImageResolver resolver)
    implements LoadedStack {

  public static SwarmStack load(
      StackFiles source,
      Inventory inventory,
      Host host,
      Function<String, HostFile> envFiles,
      Computer computer) {
    StackConfig config = source.config();
    if (!inventory.swarm().known()) {
      throw new DriftlineException(whyNoSwarm(host.name(), inventory));
    }
    // A service has no label that tells from which folder it was deployed.
    String own = source.isLocal() ? source.projectFolder().toString() : "";
    String workingDir =
        config.remoteDir() == null && inventory.local() && source.isLocal()
            ? own
            : config.remoteDir();
    Project project =
        source.load(ComposeStack.hostPaths(workingDir, own, inventory, computer), envFiles);
    ImageResolver resolver =
        host instanceof Host.Live live
            ? new SwarmApi(live.engine(), computer)::distributions
            : ImageResolver.NONE;
    DesiredSwarm desired = DesiredSwarm.of(project, source.files(), source.labels());
    Secrets secrets = Secrets.of(project, new SecretNames(List.of()));
    desired
        .services()
        .forEach((name, spec) -> {
          String masked = secrets.maskedVariables(name);
          if (!masked.isEmpty()) {
            spec.withObject("/Labels").put(DriftlineLabels.MASKED_ENV, masked);
          }
        });
    return new SwarmStack(config, desired.checkedFor(inventory), resolver);
  }

  @Override
  public Project project() {
    return desired.project();
  }

  @Override
  public Stream<String> images() {
    return desired.services().values().stream().map(ServiceImage::of);
  }

  @Override
  public Stream<FileKey> files() {
    return Stream.empty();
  }

  @Override
  public Assessment judge(
      LiveHost host,
      Projects projects,
      List<StackConfig> neighbours,
      boolean forSync,
      Computer computer) {
    return new SwarmResult(
        SwarmAssessment.of(new SwarmContext(config, desired, host), false), resolver, computer);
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
