package dev.driftline.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;

/** A file, link, folder or submodule of a commit. {@code path} starts at that commit's top. */
record Entry(Tree tree, String path, FileMode mode, ObjectId id) {
  boolean isLink() {
    return mode == FileMode.SYMLINK;
  }

  boolean isFolder() {
    return mode == FileMode.TREE || mode == FileMode.GITLINK;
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
