package dev.driftline.mode.uncloud;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Computer;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.WorkFolder;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Projects;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An Uncloud stack's files, loaded for one of its machines. */
public record UncloudStack(UncloudProject stack, @Nullable Supplier<WorkFolder> folder)
    implements LoadedStack {
  public static UncloudStack load(StackFiles source, Inventory host, Computer computer) {
    Project project = source.load(new HostPaths.Local(computer.home()));
    // uc knows nothing of generators, SOPS and overlays, but a copy from git includes the overlay.
    boolean readable =
        source.generation().documents().isEmpty()
            && project.secretUses().stream()
                .allMatch(use -> project.providers().containsKey(use.variable()))
            && (!source.isLocal() || source.config().source().overlay() == null);
    return new UncloudStack(
        new UncloudProject(source.config(), project, source.files(), host),
        readable ? source::workFolder : null);
  }

  /** A host's containers, less those that its Uncloud stacks account for. */
  public static Projects others(List<LoadedStack> loaded, LiveHost host, Projects all) {
    Set<String> declared =
        loaded.stream()
            .flatMap(each ->
                each instanceof UncloudStack uncloud ? uncloud.stack.containers() : Stream.empty())
            .map(Container::id)
            .collect(Collectors.toSet());
    if (declared.isEmpty()) {
      return all;
    }
    Inventory whole = host.inventory();
    Inventory rest =
        new Inventory(
            whole.apiVersion(),
            whole.info(),
            whole.local(),
            whole.podman(),
            whole.containers().stream()
                .filter(container -> !declared.contains(container.id()))
                .toList(),
            whole.networks(),
            whole.volumes(),
            whole.swarm());
    return new Projects(new LiveHost(rest, host.images(), host.files()));
  }

  @Override
  public StackConfig config() {
    return stack.config();
  }

  @Override
  public Project project() {
    return stack.project();
  }

  @Override
  public Stream<String> images() {
    return stack.images();
  }

  @Override
  public Stream<FileKey> files() {
    return stack.files();
  }

  /** As if this were the only machine. {@link Clusters} judges again once all are read. */
  @Override
  public Assessment judge(
      LiveHost host,
      Projects projects,
      List<StackConfig> neighbours,
      boolean forSync,
      Computer computer) {
    MachineState share = new MachineState(stack, host);
    return new UncloudResult(
        new ClusterStack(List.of(share), new Uc(stack, folder, computer)),
        share,
        List.of(share),
        forSync);
  }
}
