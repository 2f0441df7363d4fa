package dev.driftline.fleet.sync;

import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.base.ImageReference;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.mode.api.DeployedImage;
import dev.driftline.mode.swarm.spec.ServiceImage;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the exact image that each of a stack's services runs. */
final class DeployedImages {
  private DeployedImages() {}

  static List<DeployedImage> of(StackReport report, StackConfig stack, @Nullable LiveHost host) {
    if (host == null) {
      return List.of();
    }
    Stream<DeployedImage> images =
        stack.mode() == StackConfig.Mode.SWARM
            ? host.inventory().swarm().services().stream()
                .filter(service -> service.stack().equals(stack.project()))
                .map(DeployedImages::pinned)
            : report.services().stream()
                .filter(service -> service.sync() != SyncState.UNMANAGED)
                .flatMap(service ->
                    service.containers().stream()
                        .limit(1)
                        .map(container -> held(service.name(), container, host)));
    return images.sorted(Comparator.comparing(DeployedImage::service)).toList();
  }

  private static DeployedImage pinned(SwarmService service) {
    return new DeployedImage(
        service.shortName(),
        ServiceImage.unpinned(service.image()),
        null,
        digestIn(service.image()).orElse(null));
  }

  private static DeployedImage held(String service, ContainerReport container, LiveHost host) {
    Optional<String> repository = repository(container.image());
    Stream<String> served =
        host.image(container.imageId()).stream()
            .flatMap(image -> image.repoDigests().stream())
            .filter(name -> repository(name).equals(repository));
    return new DeployedImage(
        service,
        container.image(),
        container.imageId(),
        Stream.concat(Stream.of(container.image()), served)
            .flatMap(name -> digestIn(name).stream())
            .findFirst()
            .orElse(null));
  }

  private static Optional<String> repository(String reference) {
    return ImageReference.tryParse(reference).map(ImageReference::repository);
  }

  private static Optional<String> digestIn(String reference) {
    return ImageReference.tryParse(reference)
        .map(ImageReference::digest)
        .filter(digest -> !digest.isEmpty());
  }
}
