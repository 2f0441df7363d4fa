package dev.driftline.fleet.scan;

import dev.driftline.actual.state.BindMount;
import dev.driftline.base.Slashes;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.stack.HostPrefetch;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.drift.check.Projects;
import java.util.List;

/** Gets the files of the stacks that keep them on their host, in few round trips. */
final class HostSources {
  private HostSources() {}

  /** Logs in while the inventory is read. */
  static void connect(Host host) {
    Thread.startVirtualThread(host.stackFiles()::connect);
  }

  static void fetch(List<StackFiles> stacks, Projects projects, HostTree tree) {
    HostPrefetch.of(stacks, tree);
    List<BindMount> written =
        projects.names().stream()
            .flatMap(name -> projects.members(name).stream())
            .flatMap(container -> BindMount.of(container).stream())
            .filter(BindMount::writable)
            .toList();
    // The settings that they mount, an edit of which a running container does not see.
    tree.fetchNames(
        stacks.stream()
            .flatMap(stack ->
                projects.members(stack.config().project()).stream()
                    .flatMap(container -> BindMount.of(container).stream())
                    .filter(bind -> !bind.writable())
                    .map(BindMount::source)
                    .filter(source -> Slashes.within(source, stack.ownFolder())))
            .filter(source -> written.stream().noneMatch(bind -> bind.source().equals(source)))
            .map(HostTree::path)
            .toList());
  }
}
