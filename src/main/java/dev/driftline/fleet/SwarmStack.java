package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.check.Projects;
import dev.driftline.compose.Project;
import dev.driftline.engine.SwarmApi;
import dev.driftline.live.DriftlineLabels;
import dev.driftline.live.FileKey;
import dev.driftline.live.HostFile;
import dev.driftline.live.Inventory;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.model.Json;
import dev.driftline.secrets.SecretNames;
import dev.driftline.secrets.Secrets;
import dev.driftline.swarm.check.SwarmAssessment;
import dev.driftline.swarm.check.SwarmContext;
import dev.driftline.swarm.plan.ImageResolver;
import dev.driftline.swarm.spec.DesiredSwarm;
import dev.driftline.swarm.spec.ServiceImage;
import dev.driftline.workspace.StackConfig;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A swarm stack's files, loaded and translated for one manager. */
record SwarmStack(StackConfig config, DesiredSwarm desired, ImageResolver resolver)
    implements LoadedStack {

  static SwarmStack load(
      StackFiles source,
      Inventory inventory,
      Host host,
      Function<String, HostFile> envFiles,
      Desk desk) {
    StackConfig config = source.config();
    if (!inventory.swarm().known()) {
      throw new DriftlineException(whyNoSwarm(host.name(), inventory));
    }
    // A service has no label that tells from which folder it was deployed.
    String own = source.onDesk() ? source.projectFolder().toString() : "";
    String workingDir =
        config.remoteDir() == null && inventory.local() && source.onDesk()
            ? own
            : config.remoteDir();
    Project project =
        source.load(ComposeStack.hostPaths(workingDir, own, inventory, desk), envFiles);
    ImageResolver resolver =
        host instanceof Host.Live live
            ? new SwarmApi(live.engine(), desk)::distributions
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
  public Judgement judge(
      LiveHost host, Projects projects, List<StackConfig> neighbours, boolean forSync, Desk desk) {
    return new SwarmJudgement(
        SwarmAssessment.of(new SwarmContext(config, desired, host), false), resolver, desk);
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
