package dev.driftline.fleet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.build.BuildContext;
import dev.driftline.check.DroppedFile;
import dev.driftline.check.HeldFile;
import dev.driftline.check.HeldFiles;
import dev.driftline.check.Projects;
import dev.driftline.check.StackAssessor;
import dev.driftline.check.StackContext;
import dev.driftline.check.WorkingDirs;
import dev.driftline.compose.HostPaths;
import dev.driftline.compose.Project;
import dev.driftline.live.Container;
import dev.driftline.live.DriftlineLabels;
import dev.driftline.live.FileKey;
import dev.driftline.live.HostFile;
import dev.driftline.live.Inventory;
import dev.driftline.live.LiveHost;
import dev.driftline.model.Desk;
import dev.driftline.model.DriftlineException;
import dev.driftline.resolve.DroppedFileSearch;
import dev.driftline.resolve.HeldFileSearch;
import dev.driftline.resolve.InlinedFiles;
import dev.driftline.resolve.OwnFolders;
import dev.driftline.secrets.SecretNames;
import dev.driftline.secrets.Secrets;
import dev.driftline.translate.DesiredService;
import dev.driftline.translate.DesiredStack;
import dev.driftline.translate.HostContext;
import dev.driftline.translate.InjectedFile;
import dev.driftline.translate.Translator;
import dev.driftline.workspace.StackConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A compose stack's files, loaded and translated for one host. */
record ComposeStack(
    StackConfig config,
    DesiredStack desired,
    String workingDir,
    List<Container> containers,
    HeldFiles heldFiles,
    List<DroppedFile> droppedFiles)
    implements LoadedStack {

  static ComposeStack load(
      StackFiles source,
      Inventory host,
      Projects projects,
      Function<String, HostFile> envFiles,
      SecretNames names,
      Desk desk) {
    StackConfig config = source.config();
    List<Container> members = projects.members(config.project());
    // Git gives a stack no folder that an engine could mount from, or that a label could name.
    String own = source.onDesk() ? source.projectFolder().toString() : "";
    boolean mountsOwn = host.local() && source.onDesk();
    String workingDir =
        config.remoteDir() != null
            ? config.remoteDir()
            : WorkingDirs.of(members, own).orElse(mountsOwn ? own : null);
    Project project =
        source.load(
            hostPaths(workingDir, own, host, desk),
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
              hostPaths(workingDir, own, host, desk),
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
        new HeldFileSearch(project, config, source.tree(), source.files(), folders)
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
                        heldFiles.of(service.name()).stream().map(HeldFile::path),
                        heldFiles.secretPaths(service)))
                .flatMap(paths -> paths)
                .map(path -> new FileKey(container.id(), path)));
  }

  @Override
  public Stream<String> hostPaths() {
    return Stream.concat(
        heldFiles.hostPaths(),
        droppedFiles.stream().filter(file -> !file.inSource()).map(DroppedFile::path));
  }

  /** A mere read hashes only the build contexts that Driftline built from. */
  @Override
  public Judgement judge(
      LiveHost host, Projects projects, List<StackConfig> neighbours, boolean forSync, Desk desk) {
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
    return new ComposeJudgement(
        StackAssessor.assess(
            new StackContext(
                config,
                desired,
                host,
                projects,
                neighbours,
                workingDir,
                digests,
                heldFiles,
                droppedFiles)),
        desk);
  }

  private static Optional<String> buildDigest(DesiredService service) {
    try {
      return BuildContext.digest(service.definition().path("build"));
    } catch (DriftlineException e) {
      return Optional.empty(); // a note says that it was not compared, and a build says why
    }
  }

  static HostPaths hostPaths(@Nullable String workingDir, String own, Inventory host, Desk desk) {
    if (Desk.isWindows() && own.equals(workingDir)) {
      return new HostPaths.OnDesk(desk.home());
    }
    return new HostPaths.Elsewhere(workingDir, host.local() ? desk.home().toString() : null);
  }
}
