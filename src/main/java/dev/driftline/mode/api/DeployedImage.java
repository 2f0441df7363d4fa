package dev.driftline.mode.api;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.ImageReference;
import dev.driftline.drift.report.ContainerReport;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The image that a service ran after a sync.
 *
 * @param reference as the files named it
 * @param id its ID on the host; null in a swarm, where each node has its own
 * @param digest by which a registry serves it; null if it came from none
 */
public record DeployedImage(
    String service, String reference, @Nullable String id, @Nullable String digest) {
  static DeployedImage of(String service, ContainerReport container, LiveHost host) {
    Optional<String> repository = repository(container.image());
    Optional<Container> live = host.inventory().container(container.id());
    String id = live.map(host::imageIdOf).orElse(container.imageId());
    // In the containerd store an ID is the digest, which outlasts the names that the image had.
    Optional<String> pulledAs =
        live.filter(each -> each.platform().isPresent() && !each.image().equals(id))
            .map(Container::imageId);
    Stream<String> served =
        host.image(id).stream()
            .flatMap(image -> image.repoDigests().stream())
            .filter(name -> repository(name).equals(repository));
    return new DeployedImage(
        service,
        container.image(),
        id,
        Stream.concat(Stream.of(container.image()), served)
            .flatMap(name -> digestIn(name).stream())
            .findFirst()
            .or(() -> pulledAs)
            .orElse(null));
  }

  public static Optional<String> digestIn(String reference) {
    return ImageReference.tryParse(reference)
        .map(ImageReference::digest)
        .filter(digest -> !digest.isEmpty());
  }

  private static Optional<String> repository(String reference) {
    return ImageReference.tryParse(reference).map(ImageReference::repository);
  }

  /** The most exact name that is known. */
  public String exact() {
    return digest != null ? pinned(digest) : reference + (id == null ? "" : " (" + id + ")");
  }

  /** The reference, held to a digest. */
  public String pinned(String to) {
    return reference.replaceFirst("@.*", "") + "@" + to;
  }

  /** Whether the other is of the same service, and is not this image under whatever name. */
  public boolean isSupersededBy(DeployedImage other) {
    return service.equals(other.service)
        && !(id != null ? id.equals(other.id) : ImageReference.same(exact(), other.exact()));
  }
}
