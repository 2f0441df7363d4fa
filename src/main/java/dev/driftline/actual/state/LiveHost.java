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

  public LiveFile file(FileKey key) {
    return files.getOrDefault(key, new LiveFile.Unreadable("it was not read"));
  }
}
