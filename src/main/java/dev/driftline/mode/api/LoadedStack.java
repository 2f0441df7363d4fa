package dev.driftline.mode.api;

import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Computer;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Projects;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A stack whose files are loaded, and which can say what else must be read from its host. */
public interface LoadedStack {
  StackConfig config();

  Project project();

  Stream<String> images();

  Stream<FileKey> files();

  /** The containers whose binds matter. */
  default List<Container> containers() {
    return List.of();
  }

  /** The other paths of the host that matter. */
  default Stream<String> hostPaths() {
    return Stream.empty();
  }

  /** The host, with all that these stacks call for. */
  static LiveHost read(
      List<LoadedStack> stacks, Set<String> morePaths, LiveHost running, HostReader reader) {
    Map<String, Image> images = new HashMap<>(running.images());
    images.putAll(
        reader.images(stacks.stream().flatMap(LoadedStack::images).collect(Collectors.toSet())));
    HostDisk disk =
        reader.disk(
            stacks.stream().flatMap(stack -> stack.containers().stream()).toList(),
            Stream.concat(morePaths.stream(), stacks.stream().flatMap(LoadedStack::hostPaths))
                .collect(Collectors.toSet()));
    return new LiveHost(
        running.inventory(),
        images,
        reader.files(stacks.stream().flatMap(LoadedStack::files).collect(Collectors.toSet())),
        disk);
  }

  /** {@code forSync} asks for what only a plan needs, and a mere read can spare. */
  Assessment judge(
      LiveHost host,
      Projects projects,
      List<StackConfig> neighbours,
      boolean forSync,
      Computer computer);
}
