package dev.driftline.actual.distribution;

import dev.driftline.actual.state.Platform;
import java.util.List;
import java.util.Optional;

/**
 * One repository of a registry. Each method throws a {@link RegistryException} if it gets no
 * answer.
 */
public interface ImageRepository {
  List<String> tags();

  /** Empty if there is no such tag. */
  Optional<String> digest(String tag);

  /** Under a tag's digest, that of the image for a platform. Empty if there is none for it. */
  Optional<String> select(String digest, Platform platform);

  /** By a digest that {@link #select} gave. */
  RemoteImage image(String digest);
}
