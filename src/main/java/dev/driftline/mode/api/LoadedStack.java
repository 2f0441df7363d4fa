package dev.driftline.mode.api;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.workspace.StackConfig;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A stack whose files are translated, and which can say what else must be read from its host. */
public interface LoadedStack {
  StackConfig config();

  Project project();

  Stream<String> images();

  default Stream<FileKey> files() {
    return Stream.empty();
  }

  /** Its containers on this host. Their binds are looked at, and they are no one else's. */
  default List<Container> containers() {
    return List.of();
  }

  /** The other paths of the host that matter. */
  default Stream<String> hostPaths() {
    return Stream.empty();
  }

  /**
   * All that {@link #assess} takes besides the host and the source's history, as a value. While it
   * stays equal, so does the verdict. Empty if there is no such value.
   */
  default Optional<Object> inputs() {
    return Optional.empty();
  }

  /** Pure. {@code forSync} asks for what only a plan needs, and a mere read can spare. */
  Assessment assess(LiveHost live, ScannedHost host, boolean forSync);
}
