package dev.driftline.base;

import java.io.File;
import java.nio.file.Path;

/** Paths with forward slashes, as hosts and shared files need them. */
public final class Slashes {
  private Slashes() {}

  public static String relative(Path root, Path path) {
    return root.relativize(path).toString().replace(File.separatorChar, '/');
  }

  /** Whether {@code path} is {@code folder} or lies in it. */
  public static boolean within(String path, String folder) {
    return path.equals(folder) || path.startsWith(folder.endsWith("/") ? folder : folder + "/");
  }

  /** The root is its own parent. */
  public static String parent(String path) {
    return path.substring(0, Math.max(1, path.lastIndexOf('/')));
  }
}
