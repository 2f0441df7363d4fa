package dev.driftline.feature.updates;

import dev.driftline.actual.distribution.RegistryException;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.ImageReference;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides what one service is offered. */
record Offers(UsedImage image, RepositoryAnswers repository, Instant now) {
  /** Of each step's newest tags. Each that is new to Driftline costs a manifest. */
  private static final int MOST_TRIED = 30;

  /** Empty if the tag is the image that runs, or the one that the files pin. */
  Optional<String> rebuilt() {
    ImageReference name = image.name();
    String digest =
        repository
            .digest(name.tag())
            .orElseThrow(() ->
                new RegistryException(
                    "The registry has no " + name.repository() + ":" + name.tag() + "."));
    boolean pinned = !name.digest().isEmpty();
    List<String> held = pinned ? List.of(name.digest()) : image.digests();
    boolean runsIt =
        pinned ? ImageReference.same(image.running(), image.written()) : image.runsItsTag();
    if (held.contains(digest) || image.rules().skip().contains(digest) || !(pinned || runsIt)) {
      return Optional.empty();
    }
    Image local = runsIt ? image.local() : null;
    if (held.isEmpty() && local == null) {
      throw new RegistryException(
          "The running image has no digest to compare with the registry's.");
    }
    if (onEveryPlatform(digest).isEmpty()) {
      return Optional.empty();
    }
    List<String> rebuilt =
        image.platforms().stream()
            .flatMap(platform -> rebuiltFor(platform, digest, held, local).stream())
            .toList();
    return Optional.of(digest)
        .filter(_ -> !rebuilt.isEmpty() && rebuilt.stream().allMatch(this::isOldEnough));
  }

  /** A tag's digest also moves when only another platform's image is rebuilt. */
  private Optional<String> rebuiltFor(
      Platform platform, String digest, List<String> held, @Nullable Image local) {
    return repository
        .select(digest, platform)
        .filter(selected -> !held.contains(selected))
        .filter(selected -> local == null || !local.id().equals(repository.id(selected)))
        .filter(selected ->
            held.stream()
                .limit(1)
                .flatMap(old -> selectedBefore(old, platform).stream())
                .noneMatch(selected::equals));
  }

  /** The first of these tags that exists for every platform and is old enough. */
  Optional<String> firstOf(List<String> tags) {
    Optional<String> found =
        tags.stream()
            .limit(MOST_TRIED)
            .filter(tag ->
                repository
                    .digest(tag)
                    .flatMap(this::onEveryPlatform)
                    .filter(selected ->
                        selected.stream().allMatch(this::isOldEnough)
                            && !isStray(tag, selected.getFirst()))
                    .isPresent())
            .findFirst();
    if (found.isEmpty() && tags.size() > MOST_TRIED) {
      throw new RegistryException(
          "None of the %d newest tags up to %s is for %s and old enough."
              .formatted(
                  MOST_TRIED,
                  tags.getFirst(),
                  image.platforms().stream()
                      .map(Platform::toString)
                      .collect(Collectors.joining(", "))));
    }
    return found;
  }

  /** When the running image was built, for one that the host cannot describe. */
  Optional<Instant> built() {
    return image.digests().stream()
        .findFirst()
        .flatMap(digest -> selectedBefore(digest, image.platform()))
        .flatMap(repository::created);
  }

  /** The image for each platform, unless one has none. */
  private Optional<List<String>> onEveryPlatform(String digest) {
    return Optional.of(
            image.platforms().stream()
                .flatMap(platform -> repository.select(digest, platform).stream())
                .toList())
        .filter(selected -> selected.size() == image.platforms().size());
  }

  /** A registry may have dropped an old digest, which is no fault. */
  private Optional<String> selectedBefore(String digest, Platform platform) {
    try {
      return repository.select(digest, platform);
    } catch (RegistryException e) {
      return Optional.empty();
    }
  }

  /**
   * A far higher number on an image that is over a year older belongs to a series that has ended.
   */
  private boolean isStray(String tag, String selected) {
    return Version.of(image.name().tag())
            .flatMap(own -> Version.of(tag).filter(own::leapsTo))
            .isPresent()
        && repository
            .created(selected)
            .flatMap(created ->
                built().filter(running -> created.plus(Duration.ofDays(365)).isBefore(running)))
            .isPresent();
  }

  private boolean isOldEnough(String selected) {
    Duration least = image.rules().minAge();
    return least.isZero()
        || !repository
            .created(selected)
            .orElseThrow(
                () -> new RegistryException("A newer image has no date to hold against min_age."))
            .plus(least)
            .isAfter(now);
  }
}
