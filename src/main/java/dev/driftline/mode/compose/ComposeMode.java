package dev.driftline.mode.compose;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Labelled;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.WorkingDirs;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.Mode;
import dev.driftline.mode.api.ScannedHost;
import dev.driftline.mode.compose.mounts.DroppedFileSearch;
import dev.driftline.mode.compose.mounts.InlinedFiles;
import dev.driftline.mode.compose.mounts.ManagedFileSearch;
import dev.driftline.mode.compose.mounts.OwnFolders;
import dev.driftline.mode.compose.translate.DesiredStack;
import dev.driftline.mode.compose.translate.HostContext;
import dev.driftline.mode.compose.translate.Translator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A Compose project on one engine. */
public record ComposeMode() implements Mode {
  @Override
  public HostPaths hostPaths(StackFiles files, @Nullable Project project, ScannedHost host) {
    return host.paths(workingDir(files, project, host), files);
  }

  @Override
  public LoadedStack translate(StackRead read, ScannedHost host) {
    StackFiles source = read.files();
    StackConfig config = source.config();
    List<Container> members = host.projects().members(config.project());
    OwnFolders folders =
        OwnFolders.of(config.source(), host.inventory().local() && !source.isOnHost());
    Project project = InlinedFiles.apply(read.project(), source.files(), source.tree(), folders);
    String workingDir =
        Objects.requireNonNullElse(workingDir(source, project, host), source.ownFolder());
    DesiredStack desired =
        Translator.translate(
            project,
            new HostContext(
                host.inventory(),
                workingDir,
                source.files(),
                source.labels(),
                defaultPlatform(read)));
    return new ComposeStack(
        config,
        desired,
        workingDir,
        members,
        new ManagedFileSearch(
                desired.project(),
                source,
                folders,
                workingDir,
                (path, text) -> Secrets.of(project, host.names()).isInFile(path, text))
            .on(host.inventory()),
        // A generator takes the place of the files beside it. A rollback after down hands the
        // labels on whole.
        new DroppedFileSearch(project, source.tree())
                .among(
                    read.written().isEmpty() ? members : host.projects().deployed(config.project()))
                .stream()
                .filter(file -> !file.inSource() || source.output().documents().isEmpty())
                .toList());
  }

  /** A state of the history has none: its images are the ones that ran, whatever their platform. */
  private static String defaultPlatform(StackRead read) {
    return read.written()
        .flatMap(project ->
            Optional.ofNullable(project.variables().get(HostContext.DEFAULT_PLATFORM))
                .or(() -> read.files().computer().variable(HostContext.DEFAULT_PLATFORM)))
        .orElse("");
  }

  private static @Nullable String workingDir(
      StackFiles files, @Nullable Project project, ScannedHost host) {
    List<? extends Labelled> members = host.projects().deployed(files.config().project());
    String own = files.ownFolder();
    // Under one name, another folder's project may outnumber ours. Only the files can tell.
    List<? extends Labelled> ours =
        members.stream()
            .filter(member ->
                project == null
                    || !(member instanceof Container container)
                    || !project.service(container.service()).isMissingNode())
            .toList();
    return Optional.ofNullable(files.config().remoteDir())
        .or(() -> WorkingDirs.of(ours, own))
        .or(() -> Optional.of(own).filter(_ -> host.inventory().local() && files.isLocal()))
        .or(() -> Optional.of(own).filter(_ -> files.isOnHost()))
        .or(() -> WorkingDirs.of(members, own))
        .orElse(null);
  }
}
