package dev.driftline.actual.state;

import dev.driftline.base.Slashes;
import java.util.List;

/** A path of the host that a container has mounted. */
public record BindMount(String source, String target, boolean writable) {
  /** The kernel and the init system make these, and change them as they please. */
  private static final List<String> VOLATILE = List.of("/proc", "/sys", "/dev", "/run", "/var/run");

  public static List<BindMount> of(Container container) {
    return container
        .mounts()
        .valueStream()
        .filter(mount -> mount.path("Type").asText().equals("bind"))
        .map(mount ->
            new BindMount(
                mount.path("Source").asText(),
                mount.path("Destination").asText(),
                mount.path("RW").asBoolean()))
        .toList();
  }

  /** Whether the path is an ordinary one on a Linux host's disk. */
  public static boolean isOnDisk(String path) {
    return path.startsWith("/")
        && VOLATILE.stream().noneMatch(folder -> Slashes.within(path, folder));
  }
}
