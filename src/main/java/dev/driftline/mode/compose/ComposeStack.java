package dev.driftline.mode.compose;

import dev.driftline.actual.build.BuildContext;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.mode.api.Assessment;
import dev.driftline.mode.api.LoadedStack;
import dev.driftline.mode.api.ScannedHost;
import dev.driftline.mode.compose.check.DroppedFile;
import dev.driftline.mode.compose.check.ManagedFile;
import dev.driftline.mode.compose.check.ManagedFiles;
import dev.driftline.mode.compose.check.StackAssessor;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import dev.driftline.mode.compose.translate.InjectedFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A compose stack's files, loaded and translated for one host. */
public record ComposeStack(
    StackConfig config,
    DesiredStack desired,
    String workingDir,
    List<Container> containers,
    ManagedFiles managedFiles,
    List<DroppedFile> droppedFiles)
    implements LoadedStack {

  @Override
  public Project project() {
    return desired.project();
  }

  @Override
  public Stream<String> images() {
    return desired.services().stream()
        .flatMap(service -> Stream.concat(Stream.of(service.image()), service.otherImages()));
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

  /** Empty where the clock, a build context or a seccomp profile has a say too. */
  @Override
  public Optional<Object> inputs() {
    boolean readsMore =
        desired.services().stream()
            .map(DesiredService::definition)
            .anyMatch(service ->
                service.has("build")
                    || Json.strings(service.path("security_opt")).stream()
                        .anyMatch(option -> option.startsWith("seccomp")));
    return readsMore || !config.holds().isEmpty()
        ? Optional.empty()
        : Optional.of(
            List.of(
                config,
                project(),
                workingDir,
                managedFiles.comparable(),
                droppedFiles.stream()
                    .map(file -> List.of(file.path(), file.label(), file.name(), file.inSource()))
                    .toList()));
  }

  /** A mere read hashes only the build contexts that Driftline built from. */
  @Override
  public Assessment assess(LiveHost live, ScannedHost host, boolean forSync) {
    Map<String, String> digests = new HashMap<>();
    for (DesiredService service : desired.services()) {
      boolean labelled =
          live.image(service.image())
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
                live,
                host.projects(),
                host.neighbours(),
                workingDir,
                digests,
                managedFiles,
                droppedFiles)),
        host.engine(),
        host.probe(),
        host.computer());
  }

  private Optional<String> buildDigest(DesiredService service) {
    if (config.source().location().isOnHost()) {
      return Optional.empty(); // it would take reading a whole folder of the host
    }
    try {
      return BuildContext.digest(service.definition().path("build"));
    } catch (DriftlineException e) {
      return Optional.empty(); // a note says that it was not compared, and a build says why
    }
  }
}
