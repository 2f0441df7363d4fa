package dev.driftline.compose;

import dev.driftline.model.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a value came from. It travels with the value through every stage.
 *
 * @param base the folder on the desk at which a relative path in the value starts
 * @param written false for a default, whose origin is that of the value around it
 * @param deskPath for a host path that was written as relative, the same file on the desk
 */
record Trace(Origin origin, Path base, List<Use> uses, boolean written, @Nullable Path deskPath) {
  static Trace of(Origin origin, Path base, List<Use> uses) {
    return new Trace(origin, base, uses, true, null);
  }

  /** For a piece of this value; the uses stay with the whole. */
  Trace part() {
    return uses.isEmpty() ? this : new Trace(origin, base, List.of(), written, deskPath);
  }

  Trace implied() {
    return new Trace(origin, base, List.of(), false, null);
  }

  Trace plus(List<Use> more) {
    if (more.isEmpty()) {
      return this;
    }
    List<Use> all =
        uses.isEmpty() ? List.copyOf(more) : Stream.concat(uses.stream(), more.stream()).toList();
    return new Trace(origin, base, all, written, deskPath);
  }

  Trace onDesk(Path path) {
    return new Trace(origin, base, uses, written, path);
  }
}
