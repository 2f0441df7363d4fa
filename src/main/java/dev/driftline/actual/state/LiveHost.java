package dev.driftline.actual.state;

import java.util.Map;
import java.util.Optional;

/**
 * A host's inventory, with the images and files that its stacks call for.
 *
 * @param images by the reference or ID that was asked for; one that the host lacks is absent
 */
public record LiveHost(
    Inventory inventory, Map<String, Image> images, Map<FileKey, LiveFile> files, HostDisk disk) {
  public LiveHost(Inventory inventory, Map<String, Image> images, Map<FileKey, LiveFile> files) {
    this(inventory, images, files, HostDisk.UNREAD);
  }

  public Optional<Image> image(String referenceOrId) {
    return Optional.ofNullable(images.get(referenceOrId));
  }

  /** The image that a container runs, which a rebuild may have given another ID. */
  public Optional<Image> imageOf(Container container) {
    return image(container.imageId())
        .or(() -> image(container.image()).filter(image -> image.isRunBy(container)))
        .map(image -> image.asRunBy(container));
  }

  /** The ID by which the host knows that image now. */
  public String imageIdOf(Container container) {
    return imageOf(container).map(Image::id).orElse(container.imageId());
  }

  /** Whether the name now stands for what the container runs. */
  public boolean names(String reference, Container container) {
    return image(reference).filter(image -> image.isRunBy(container)).isPresent();
  }

  public LiveFile file(FileKey key) {
    return files.getOrDefault(key, new LiveFile.Unreadable("it was not read"));
  }
}
