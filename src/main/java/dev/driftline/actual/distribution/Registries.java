package dev.driftline.actual.distribution;

import dev.driftline.base.ImageReference;

/** The registries of one check or preview. */
public interface Registries extends AutoCloseable {
  /**
   * {@code insecure} allows an unverified certificate, and then plain HTTP. Nothing is asked yet.
   */
  ImageRepository repository(ImageReference image, boolean insecure);

  @Override
  default void close() {}
}
