package dev.driftline.feature.updates;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.distribution.HttpRegistries;
import dev.driftline.actual.distribution.ImageRepository;
import dev.driftline.actual.distribution.Registries;
import dev.driftline.actual.distribution.RegistryException;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.UpdateRules;
import dev.driftline.drift.check.Subnet;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.swarm.TaskReport;
import dev.driftline.mode.api.DeployedImage;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The image that a service declares, beside the one that it runs.
 *
 * @param written as the files name it
 * @param running the name that it was started from; empty if it does not run
 * @param local the running image; null in a swarm, where only the registry can describe it
 * @param digests by which a registry served the running image
 * @param platforms that it has to run on; several only in a swarm
 * @param insecure whether its host's engine takes the registry as that
 * @param hostOnly whether the registry's name means another machine on the host than here
 * @param basis see {@link Update#basisOf}
 */
public record UsedImage(
    StackId stack,
    String service,
    String written,
    String running,
    @Nullable Image local,
    List<String> digests,
    List<Platform> platforms,
    boolean insecure,
    boolean hostOnly,
    UpdateRules rules,
    String basis) {

  /** {@code declared} is the service in the project's model. */
  public static UsedImage of(
      StackConfig stack,
      ServiceReport service,
      JsonNode declared,
      @Nullable DeployedImage deployed,
      LiveHost host) {
    String written = Objects.requireNonNull(service.desiredImage());
    String domain = ImageReference.parse(written).domain();
    Image local =
        Optional.ofNullable(deployed)
            .map(DeployedImage::id)
            .flatMap(_ -> service.containers().stream().findFirst())
            .flatMap(container -> host.inventory().container(container.id()))
            .flatMap(host::imageOf)
            .orElse(null);
    return new UsedImage(
        stack.id(),
        service.name(),
        written,
        deployed == null ? "" : deployed.reference(),
        local,
        Stream.concat(
                Stream.ofNullable(deployed == null ? null : deployed.digest()),
                Stream.ofNullable(local)
                    .flatMap(image -> image.repoDigests().stream())
                    .map(name -> name.substring(name.indexOf('@') + 1)))
            .distinct()
            .toList(),
        platforms(service, declared, local, host.inventory()),
        isInsecure(domain, host.inventory().info().path("RegistryConfig")),
        HttpRegistries.isLoopback(domain) && !host.inventory().local(),
        stack.updateRules(service.name()),
        Update.basisOf(service));
  }

  /** Whether its image comes from a registry, under a tag. */
  public static boolean isPulled(ServiceReport service, JsonNode declared) {
    return service.desiredImage() != null
        && ImageReference.tryParse(service.desiredImage())
            .filter(name -> !name.tag().isEmpty())
            .isPresent()
        && !declared.has("build")
        && !Json.text(declared.path("pull_policy")).equals("never");
  }

  public ImageReference name() {
    return ImageReference.parse(written);
  }

  /** The one whose image is described, and dated. */
  public Platform platform() {
    return platforms.getFirst();
  }

  /** Whether it runs the declared tag. A rollback may have held that to an earlier digest. */
  boolean runsItsTag() {
    return ImageReference.tryParse(running)
        .filter(
            ran -> ran.repository().equals(name().repository()) && ran.tag().equals(name().tag()))
        .isPresent();
  }

  /** Throws for a registry that only the host has. */
  public ImageRepository repositoryIn(Registries registries) {
    if (hostOnly) {
      throw new RegistryException(
          "Only " + stack.host() + " can reach its own " + name().domain() + ".", true);
    }
    return registries.repository(name(), insecure);
  }

  private static List<Platform> platforms(
      ServiceReport service, JsonNode declared, @Nullable Image local, Inventory host) {
    if (declared.hasNonNull("platform")) {
      return List.of(Platform.parse(Json.text(declared.path("platform"))));
    }
    Set<String> nodes =
        Stream.ofNullable(service.swarm())
            .flatMap(swarm -> swarm.tasks().stream())
            .filter(task -> task.phase().live())
            .map(TaskReport::node)
            .collect(Collectors.toSet());
    List<Platform> ofNodes =
        host.swarm().nodes().stream()
            .filter(node -> nodes.contains(node.name()))
            .map(node -> platform(node.description().path("Platform"), "OS"))
            .distinct()
            .toList();
    if (!ofNodes.isEmpty()) {
      return ofNodes;
    }
    Platform machine = platform(host.info(), "OSType");
    // A host may run another processor's images, as a 64-bit kernel does under a 32-bit system.
    Platform running = local == null ? machine : local.platform();
    return List.of(
        running.architecture().isEmpty() || running.architecture().equals(machine.architecture())
            ? machine
            : running);
  }

  private static Platform platform(JsonNode json, String systemKey) {
    return Platform.parse(
        Json.text(json.path(systemKey)) + "/" + Json.text(json.path("Architecture")));
  }

  /** By its name, or else by the ranges that hold its address. */
  static boolean isInsecure(String domain, JsonNode settings) {
    JsonNode named = settings.path("IndexConfigs").path(domain);
    if (named.has("Secure") || HttpRegistries.isLoopback(domain)) {
      return !named.path("Secure").asBoolean();
    }
    // Every engine lists its loopback. A name that leads there on this computer proves nothing.
    List<String> ranges =
        Json.strings(settings.path("InsecureRegistryCIDRs")).stream()
            .filter(range -> !range.matches("127\\..*|::1/128"))
            .toList();
    try {
      return !ranges.isEmpty()
          && Stream.of(InetAddress.getAllByName(domain.replaceFirst(":\\d+$", "")))
              .anyMatch(address -> ranges.stream().anyMatch(range -> Subnet.holds(range, address)));
    } catch (UnknownHostException e) {
      return false;
    }
  }
}
