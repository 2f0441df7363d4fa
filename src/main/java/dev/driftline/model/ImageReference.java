package dev.driftline.model;

import java.util.List;
import java.util.Optional;

/** An image's name, normalised as Docker does. An absent tag or digest is empty. */
public record ImageReference(String domain, String path, String tag, String digest) {
  /** Throws a {@link DriftlineException} that says what is wrong with an invalid reference. */
  public static ImageReference parse(String written) {
    throw new UnsupportedOperationException();
  }

  public static Optional<ImageReference> tryParse(String written) {
    throw new UnsupportedOperationException();
  }

  /** Whether two spellings name one image. A digest decides alone; invalid ones compare as text. */
  public static boolean same(String one, String other) {
    throw new UnsupportedOperationException();
  }

  /** Each rule that turns the spelling into its canonical form, as a short phrase. */
  public static List<String> normalisationSteps(String written) {
    throw new UnsupportedOperationException();
  }

  /** Domain and path: {@code docker.io/library/nginx}. */
  public String repository() {
    return domain + "/" + path;
  }

  /** In full: {@code docker.io/library/nginx:latest}. */
  public String canonical() {
    throw new UnsupportedOperationException();
  }
}
