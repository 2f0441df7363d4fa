package dev.driftline.desired.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;

/** A file, link, folder or submodule of a commit. {@code path} starts at that commit's top. */
record Entry(Tree tree, String path, FileMode mode, ObjectId id) {
  boolean isLink() {
    return FileMode.SYMLINK.equals(mode.getBits());
  }

  boolean isFolder() {
    return FileMode.TREE.equals(mode.getBits()) || FileMode.GITLINK.equals(mode.getBits());
  }

  boolean isFile() {
    return !isLink() && !isFolder();
  }

  /** By name, sorted. */
  Map<String, Entry> children() {
    return isFolder() ? tree.children(this) : Map.of();
  }

  String target() {
    return new String(tree.read(this), UTF_8);
  }
}
