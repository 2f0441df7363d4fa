package dev.driftline.model;

import java.io.File;
import java.nio.file.Path;

/** Spells the desk's paths with forward slashes, as hosts and shared files need them. */
public final class Slashes {
  private Slashes() {}

  public static String relative(Path root, Path path) {
    return root.relativize(path).toString().replace(File.separatorChar, '/');
  }
}
