package dev.driftline.desired.source;

import java.nio.file.Path;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A folder on the stack's host.
 *
 * @param discovered the services that have containers, if the stack was found by those; else null
 */
public record HostFolder(String host, @Nullable Set<String> discovered) implements SourceLocation {
  @Override
  public SourceTree tree(Path root, SourceFiles disk, HostTree files) {
    return files;
  }

  @Override
  public String title() {
    return "Files on " + host;
  }

  @Override
  public String describe(Path folder) {
    return host + ":" + HostTree.spelled(folder);
  }

  @Override
  public boolean isOnHost() {
    return true;
  }
}
