package dev.driftline.desired.compose.syntax;

import java.util.ArrayDeque;
import java.util.Deque;

/** Paths on a host or in a container, whatever this computer's operating system. */
public final class PosixPaths {
  private PosixPaths() {}

  /** Without {@code .}, {@code ..} and surplus slashes. */
  public static String clean(String path) {
    boolean absolute = path.startsWith("/");
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..") && !names.isEmpty() && !names.getLast().equals("..")) {
        names.removeLast();
      } else if (!name.isEmpty() && !name.equals(".") && !(absolute && name.equals(".."))) {
        names.add(name);
      }
    }
    String cleaned = (absolute ? "/" : "") + String.join("/", names);
    return cleaned.isEmpty() ? "." : cleaned;
  }
}
