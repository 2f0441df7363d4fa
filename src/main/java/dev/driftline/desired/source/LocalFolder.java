package dev.driftline.desired.source;

import java.nio.file.Path;

/** A folder on this computer. */
public record LocalFolder(String title) implements SourceLocation {
  /** For a stack that has a path and names no source. */
  public static final LocalFolder UNNAMED = new LocalFolder("This computer");

  @Override
  public SourceTree tree(Path root, SourceFiles disk, HostTree host) {
    return new FolderTree(root, disk);
  }

  @Override
  public String describe(Path folder) {
    return folder.toString();
  }

  @Override
  public boolean isLocal() {
    return true;
  }
}
