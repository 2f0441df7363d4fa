package dev.driftline.desired.compose.tree;

import dev.driftline.base.Lists;
import dev.driftline.base.Origin;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a value came from. It travels with the value through every stage.
 *
 * @param base the folder on this computer at which a relative path in the value starts
 * @param written false for a default, whose origin is that of the value around it
 * @param localPath for a host path that was written as relative, the same file on this computer
 */
public record Trace(
    Origin origin, Path base, List<Use> uses, boolean written, @Nullable Path localPath) {
  public static Trace of(Origin origin, Path base, List<Use> uses) {
    return new Trace(origin, base, uses, true, null);
  }

  /** For a piece of this value; the uses stay with the whole. */
  public Trace part() {
    return uses.isEmpty() ? this : new Trace(origin, base, List.of(), written, localPath);
  }

  public Trace implied() {
    return new Trace(origin, base, List.of(), false, null);
  }

  public Trace plus(List<Use> more) {
    if (more.isEmpty()) {
      return this;
    }
    List<Use> all = uses.isEmpty() ? List.copyOf(more) : Lists.concat(uses, more);
    return new Trace(origin, base, all, written, localPath);
  }

  Trace localPath(Path path) {
    return new Trace(origin, base, uses, written, path);
  }
}
