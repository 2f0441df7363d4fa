package dev.driftline.mode.compose;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.build.BuildContext;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.check.WorkingDirs;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.compose.check.DroppedFile;
import dev.driftline.mode.compose.check.ManagedFile;
import dev.driftline.mode.compose.check.ManagedFiles;
import dev.driftline.mode.compose.check.StackAssessor;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.mounts.DroppedFileSearch;
import dev.driftline.mode.compose.mounts.InlinedFiles;
import dev.driftline.mode.compose.mounts.ManagedFileSearch;
import dev.driftline.mode.compose.mounts.OwnFolders;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import dev.driftline.mode.compose.translate.HostContext;
import dev.driftline.mode.compose.translate.InjectedFile;
import dev.driftline.mode.compose.translate.Translator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compose stack's files, loaded and translated for one host. */
public record ComposeStack(
    StackConfig config,
    DesiredStack desired,
    String workingDir,
    List<Container> containers,
    ManagedFiles managedFiles,
    List<DroppedFile> droppedFiles)
    implements LoadedStack {

  public static ComposeStack load(
      StackFiles source,
      Inventory host,
      Projects projects,
      Function<String, HostFile> envFiles,
      SecretNames names,
      Computer computer) {
    StackConfig config = source.config();
    List<Container> members = projects.members(config.project());
    // Git gives a stack no folder that an engine could mount from, or that a label could name.
    String own = source.isLocal() ? source.projectFolder().toString() : "";
    boolean mountsOwn = host.local() && source.isLocal();
    String workingDir =
        config.remoteDir() != null
            ? config.remoteDir()
            : WorkingDirs.of(members, own).orElse(mountsOwn ? own : null);
    Project project =
        source.load(
            hostPaths(workingDir, own, host, computer),
            mountsOwn && own.equals(workingDir) ? null : envFiles);

    // Under one name, another folder's project may outnumber ours. Only the files can tell.
    JsonNode services = project.model().path("services");
    Optional<String> ours =
        WorkingDirs.of(
            members.stream().filter(member -> services.has(member.service())).toList(), own);
    String better = ours.orElse(mountsOwn ? own : workingDir);
    if (config.remoteDir() == null && better != null && !better.equals(workingDir)) {
      workingDir = better;
      project =
          source.load(
              hostPaths(workingDir, own, host, computer),
              mountsOwn && own.equals(workingDir) ? null : envFiles);
    }
    OwnFolders folders = source.ownFolders(host.local());
    project = InlinedFiles.apply(project, source.files(), source.tree(), folders);
    Project loaded = project;
    String label = workingDir == null ? own : workingDir;
    return new ComposeStack(
        config,
        Translator.translate(
            project, new HostContext(host, label, source.files(), source.labels())),
        label,
        members,
        new ManagedFileSearch(project, config, source.tree(), source.files(), folders)
            .on(host, (path, text) -> Secrets.of(loaded, names).isInFile(path, text)),
        // A generator takes the place of the files beside it.
        new DroppedFileSearch(project, source.tree())
            .among(members).stream()
                .filter(file -> !file.inSource() || source.generation().documents().isEmpty())
                .toList());
  }

  @Override
  public Project project() {
    return desired.project();
  }

  @Override
  public Stream<String> images() {
    return desired.services().stream()
        .flatMap(service -> Stream.concat(Stream.of(service.image()), service.hookImages()));
  }

  /** What was copied into its containers, what the source holds, and the secrets to be masked. */
  @Override
  public Stream<FileKey> files() {
    return containers.stream()
        .flatMap(container ->
            desired.service(container.service()).stream()
                .flatMap(service ->
                    Stream.of(
                        service.files().stream().map(InjectedFile::path),
                        managedFiles.of(service.name()).stream().map(ManagedFile::path),
                        managedFiles.secretPaths(service)))
                .flatMap(paths -> paths)
                .map(path -> new FileKey(container.id(), path)));
  }

  @Override
  public Stream<String> hostPaths() {
    return Stream.concat(
        managedFiles.hostPaths(),
        droppedFiles.stream().filter(file -> !file.inSource()).map(DroppedFile::path));
  }

  /** A mere read hashes only the build contexts that Driftline built from. */
  @Override
  public Assessment judge(
      LiveHost host,
      Projects projects,
      List<StackConfig> neighbours,
      boolean forSync,
      Computer computer) {
    Map<String, String> digests = new HashMap<>();
    for (DesiredService service : desired.services()) {
      boolean labelled =
          host.image(service.image())
              .filter(image -> !image.label(DriftlineLabels.BUILD_CONTEXT).isEmpty())
              .isPresent();
      if (service.definition().has("build") && (forSync || labelled)) {
        buildDigest(service).ifPresent(digest -> digests.put(service.name(), digest));
      }
    }
    return new ComposeResult(
        StackAssessor.assess(
            new StackContext(
                config,
                desired,
                host,
                projects,
                neighbours,
                workingDir,
                digests,
                managedFiles,
                droppedFiles)),
        computer);
  }

  private static Optional<String> buildDigest(DesiredService service) {
    try {
      return BuildContext.digest(service.definition().path("build"));
    } catch (DriftlineException e) {
      return Optional.empty(); // a note says that it was not compared, and a build says why
    }
  }

  public static HostPaths hostPaths(
      @Nullable String workingDir, String own, Inventory host, Computer computer) {
    if (Computer.isWindows() && own.equals(workingDir)) {
      return new HostPaths.Local(computer.home());
    }
    return new HostPaths.Elsewhere(workingDir, host.local() ? computer.home().toString() : null);
  }
}
