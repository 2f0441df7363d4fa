package dev.driftline.feature.usage;

import dev.driftline.actual.backup.KeptImages;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Volume;
import dev.driftline.actual.usage.DiskUsage;
import dev.driftline.actual.usage.DiskUsage.StoredImage;
import dev.driftline.base.Worded;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What takes up one host's disk, in bytes.
 *
 * @param shares the stacks', largest first, and then what is no one stack's
 * @param logsMeasured false if the size of any log is missing from them
 */
public record DiskReport(
    String host, List<Share> shares, List<VolumeSize> volumes, boolean logsMeasured) {
  public static final String SHARED = "(shared)";
  public static final String NO_STACK = "(no stack)";

  /** What is stored. */
  public enum Part implements Worded {
    IMAGES,
    VOLUMES,
    /** What containers wrote outside their mounts. */
    CONTAINERS,
    LOGS,
    /** With the images and the notes that are kept for a rollback. */
    BACKUPS,
    BUILD_CACHE
  }

  /** What one stack takes. */
  public record Share(String stack, Map<Part, Long> parts) {
    public long bytes(Part part) {
      return parts.getOrDefault(part, 0L);
    }

    public long total() {
      return parts.values().stream().mapToLong(Long::longValue).sum();
    }

    public boolean isStack() {
      return !stack.equals(SHARED) && !stack.equals(NO_STACK);
    }
  }

  /** {@code bytes} is null where the volume's driver does not tell. */
  public record VolumeSize(String name, String stack, @Nullable Long bytes) {}

  /** {@code logs} is by container ID, and lacks those that could not be measured. */
  public static DiskReport of(HostStacks host, DiskUsage disk, Map<String, Long> logs) {
    Map<String, Map<Part, Long>> sums = new TreeMap<>();
    Function<String, Map<Part, Long>> of =
        stack -> sums.computeIfAbsent(stack, _ -> new EnumMap<>(Part.class));
    Map<String, Long> ownFiles = disk.ownFiles();
    Map<String, Set<String>> users = new HashMap<>();
    for (Container container : host.containers()) {
      String stack = host.memberOf(container).stack().name();
      of.apply(stack).merge(Part.CONTAINERS, ownFiles.getOrDefault(container.id(), 0L), Long::sum);
      of.apply(stack).merge(Part.LOGS, logs.getOrDefault(container.id(), 0L), Long::sum);
      users.computeIfAbsent(host.state().imageIdOf(container), _ -> new HashSet<>()).add(stack);
    }
    for (HostStacks.Stack stack : host.stacks()) {
      Stream.ofNullable(stack.files())
          .flatMap(files -> NeededImages.namedBy(files.project()))
          .flatMap(reference -> host.state().image(reference).stream())
          .forEach(image ->
              users
                  .computeIfAbsent(image.id(), _ -> new HashSet<>())
                  .add(stack.report().id().name()));
    }
    long sharedLayers = disk.imageBytes();
    for (StoredImage image : disk.images()) {
      Set<String> running = users.getOrDefault(image.id(), Set.of());
      Set<String> keeping =
          KeptImages.projects(image.tags())
              .map(project -> host.stackOf(project).name())
              .collect(Collectors.toSet());
      boolean kept = running.isEmpty() && !keeping.isEmpty();
      of.apply(owner(kept ? keeping : running))
          .merge(kept ? Part.BACKUPS : Part.IMAGES, image.ownBytes(), Long::sum);
      sharedLayers -= image.ownBytes();
    }
    of.apply(SHARED).merge(Part.IMAGES, Math.max(0, sharedLayers), Long::sum);
    of.apply(NO_STACK).merge(Part.BUILD_CACHE, disk.cacheBytes(), Long::sum);
    List<VolumeSize> volumes = new ArrayList<>();
    for (Volume volume : disk.volumes()) {
      VolumeSize size =
          new VolumeSize(volume.name(), owner(host.stacksOf(volume)), DiskUsage.bytes(volume));
      boolean own = volume.hasLabel(DriftlineLabels.HELPER);
      of.apply(size.stack())
          .merge(
              own ? Part.BACKUPS : Part.VOLUMES,
              Objects.requireNonNullElse(size.bytes(), 0L),
              Long::sum);
      if (!own) {
        volumes.add(size);
      }
    }
    return new DiskReport(
        host.host(),
        sums.entrySet().stream()
            .map(each -> new Share(each.getKey(), each.getValue()))
            .filter(share -> share.isStack() || share.total() > 0)
            .sorted(Comparator.comparing(Share::isStack).thenComparingLong(Share::total).reversed())
            .toList(),
        volumes,
        host.containers().stream().map(Container::id).allMatch(logs::containsKey));
  }

  public long bytes(Part part) {
    return shares.stream().mapToLong(share -> share.bytes(part)).sum();
  }

  public long total() {
    return shares.stream().mapToLong(Share::total).sum();
  }

  private static String owner(Set<String> stacks) {
    return stacks.size() == 1 ? stacks.iterator().next() : (stacks.isEmpty() ? NO_STACK : SHARED);
  }
}
