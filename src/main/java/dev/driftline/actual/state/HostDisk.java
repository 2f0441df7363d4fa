package dev.driftline.actual.state;

import dev.driftline.base.Worded;
import java.util.Map;

/**
 * What a host's disk says about the paths that its stacks use. It holds no content.
 *
 * @param mounts for each bind of a running container, by its target; absent where nothing tells
 */
public record HostDisk(Map<String, HostFile> paths, Map<FileKey, Mounted> mounts) {
  public static final HostDisk UNREAD = new HostDisk(Map.of(), Map.of());

  /** What a container has mounted, beside what the host has at that path now. */
  public enum Mounted implements Worded {
    CURRENT,
    REPLACED,
    /** A file took a folder's place, or the reverse, so the container could not start again. */
    RETYPED
  }

  public HostFile path(String path) {
    return paths.getOrDefault(path, HostFile.unknown("it was not read"));
  }
}
