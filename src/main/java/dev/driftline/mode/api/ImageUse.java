package dev.driftline.mode.api;

import dev.driftline.actual.state.Image;
import dev.driftline.base.ImageReference;
import dev.driftline.base.StackId;
import java.util.List;

/** The image that a service runs under a tag. */
public record ImageUse(StackId stack, String service, ImageReference tag, Image image) {
  /** Image stores give one image different IDs, but they agree on its digest. */
  public boolean sameImage(ImageUse other) {
    return image.id().equals(other.image.id())
        || digests().stream().anyMatch(other.digests()::contains);
  }

  public List<String> digests() {
    return image.repoDigests().stream().map(name -> name.substring(name.indexOf('@') + 1)).toList();
  }

  public static String brief(String digest) {
    String hex = digest.substring(digest.indexOf(':') + 1);
    return hex.substring(0, Math.min(12, hex.length()));
  }
}
