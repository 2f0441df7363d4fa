package dev.driftline.feature.usage;

import dev.driftline.actual.usage.DiskUsage;
import dev.driftline.actual.usage.DiskUsage.StoredImage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What can go from one host: images that nothing needs, and unused build cache. Volumes, containers
 * and logs are never part of it.
 *
 * @param spared the images that stay, each with its reason
 * @param cautions why no image is offered, if none is
 */
public record CleanupPlan(
    String host, List<Removal> removals, List<Spared> spared, List<String> cautions) {
  /**
   * One line of the plan.
   *
   * @param image null for the build cache
   * @param suggested false for what could perhaps not be had again
   */
  public record Removal(
      @Nullable StoredImage image, String target, long bytes, String reason, boolean suggested) {
    /** Whether the other removes the same thing, under the same names. */
    public boolean isSameAs(Removal other) {
      if (image == null || other.image == null) {
        return image == null && other.image == null;
      }
      return image.id().equals(other.image.id()) && image.tags().equals(other.image.tags());
    }
  }

  /** An image that stays. */
  public record Spared(String target, long bytes, String reason) {}

  public static CleanupPlan of(String host, DiskUsage disk, NeededImages needed) {
    List<Removal> removals = new ArrayList<>();
    List<Spared> spared = new ArrayList<>();
    List<StoredImage> largestFirst =
        disk.images().stream()
            .sorted(
                Comparator.comparingLong(StoredImage::ownBytes)
                    .reversed()
                    .thenComparing(CleanupPlan::name))
            .toList();
    for (StoredImage image : largestFirst) {
      Optional<String> why =
          needed
              .why(image)
              .or(() ->
                  Optional.of("it is not known to be unused")
                      .filter(_ -> !needed.doubts().isEmpty()));
      if (why.isPresent()) {
        spared.add(new Spared(name(image), image.ownBytes(), why.get()));
      } else {
        removals.add(removal(image));
      }
    }
    if (disk.unusedCacheBytes() > 0) {
      removals.add(
          new Removal(
              null,
              "build cache",
              disk.unusedCacheBytes(),
              "no build is using it; the next ones take longer",
              true));
    }
    return new CleanupPlan(
        host,
        removals,
        spared,
        needed.doubts().stream().map(doubt -> doubt + ", so every image stays.").toList());
  }

  private static Removal removal(StoredImage image) {
    boolean onlyHere = !image.tags().isEmpty() && image.digests().isEmpty();
    String reason =
        onlyHere
            ? "nothing uses it, but it came from no registry, so this may be the only copy"
            : (image.tags().isEmpty()
                ? "it has no tag, and nothing uses it"
                : "nothing uses or declares it");
    return new Removal(image, name(image), image.ownBytes(), reason, !onlyHere);
  }

  private static String name(StoredImage image) {
    return image.tags().isEmpty()
        ? image.digests().stream().findFirst().map(name -> name.replaceFirst("@.*", " ")).orElse("")
            + image.shortId()
        : String.join(", ", image.tags());
  }
}
