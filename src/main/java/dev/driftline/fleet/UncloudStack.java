package dev.driftline.fleet;

import dev.driftline.check.Projects;
import dev.driftline.compose.HostPaths;
import dev.driftline.compose.Project;
import dev.driftline.live.Container;
import dev.driftline.live.FileKey;
import dev.driftline.live.Inventory;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Desk;
import dev.driftline.source.WorkFolder;
import dev.driftline.uncloud.ClusterStack;
import dev.driftline.uncloud.Share;
import dev.driftline.uncloud.Uc;
import dev.driftline.uncloud.UncloudProject;
import dev.driftline.workspace.StackConfig;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An Uncloud stack's files, loaded for one of its machines. */
record UncloudStack(UncloudProject stack, @Nullable Supplier<WorkFolder> folder)
    implements LoadedStack {
  static UncloudStack load(StackFiles source, Inventory host, Desk desk) {
    Project project = source.load(new HostPaths.OnDesk(desk.home()));
    // uc knows nothing of generators, SOPS and overlays, but a copy from git includes the overlay.
    boolean readable =
        source.generation().documents().isEmpty()
            && project.secretUses().stream()
                .allMatch(use -> project.providers().containsKey(use.variable()))
            && (!source.onDesk() || source.config().source().overlay() == null);
    return new UncloudStack(
        new UncloudProject(source.config(), project, source.files(), host),
        readable ? source::workFolder : null);
  }

  /** A host's containers, less those that its Uncloud stacks account for. */
  static Projects others(List<LoadedStack> loaded, LiveHost host, Projects all) {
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
  public Judgement judge(
      LiveHost host, Projects projects, List<StackConfig> neighbours, boolean forSync, Desk desk) {
    Share share = new Share(stack, host);
    return new UncloudJudgement(
        new ClusterStack(List.of(share), new Uc(stack, folder, desk)),
        share,
        List.of(share),
        forSync);
  }
}
