package dev.driftline.actual.read;

import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What may have changed on a host since it was read.
 *
 * @param containers by ID, each with the files in it
 */
public record Stale(Set<Part> parts, Set<String> containers) {
  /** What is read again as a whole. */
  public enum Part {
    CONTAINERS,
    NETWORKS,
    VOLUMES,
    IMAGES,
    SWARM,
    /** Those inside containers. */
    FILES,
    /** The stacks' own files, on this computer. */
    SOURCES
  }

  public static final Stale NOTHING = of();
  public static final Stale EVERYTHING = of(Part.values());

  private static final int MOST_CONTAINERS = 256;

  public static Stale of(Part... parts) {
    return new Stale(Set.of(parts), Set.of());
  }

  public static Stale container(String id) {
    return id.isEmpty() ? NOTHING : new Stale(Set.of(), Set.of(id));
  }

  public boolean has(Part part) {
    return parts.contains(part);
  }

  public Stale and(Stale other) {
    return containers.size() > MOST_CONTAINERS || equals(EVERYTHING)
        ? EVERYTHING
        : new Stale(union(parts, other.parts), union(containers, other.containers));
  }

  private static <T> Set<T> union(Set<T> first, Set<T> second) {
    return Stream.concat(first.stream(), second.stream()).collect(Collectors.toUnmodifiableSet());
  }
}
