package dev.driftline.base;

import java.util.List;
import java.util.Optional;

/**
 * An image's name, normalised as Docker does. An absent tag or digest is empty; with neither, the
 * tag is {@code latest}.
 */
public record ImageReference(String domain, String path, String tag, String digest) {
  /** Throws a {@link DriftlineException} that says what is wrong with an invalid reference. */
  public static ImageReference parse(String written) {
    return new ImageSpelling(written).reference();
  }

  public static Optional<ImageReference> tryParse(String written) {
    try {
      return Optional.of(parse(written));
    } catch (DriftlineException invalid) {
      return Optional.empty();
    }
  }

  /** Whether two spellings name one image. A digest decides alone; invalid ones compare as text. */
  public static boolean same(String one, String other) {
    return one.equals(other) || identity(one).equals(identity(other));
  }

  /**
   * Each rule that turns the spelling into its canonical form, as a short phrase. There are none
   * for a canonical or an invalid spelling.
   */
  public static List<String> normalisationSteps(String written) {
    return tryParse(written).isPresent() ? new ImageSpelling(written).steps() : List.of();
  }

  /** Domain and path: {@code docker.io/library/nginx}. */
  public String repository() {
    return domain + "/" + path;
  }

  /** In full: {@code docker.io/library/nginx:latest}. */
  public String canonical() {
    return repository() + (tag.isEmpty() ? "" : ":" + tag) + (digest.isEmpty() ? "" : "@" + digest);
  }

  private static String identity(String written) {
    return tryParse(written)
        .map(image -> image.digest.isEmpty() ? image.canonical() : "digest " + image.digest)
        .orElse("text " + written);
  }
}
