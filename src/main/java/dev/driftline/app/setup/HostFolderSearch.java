package dev.driftline.app.setup;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.transport.Engines;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.HostAddress;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.fleet.Fleet;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Proposes the stacks in a folder of a host, which the operator named as in {@code
 * edge:/opt/stacks}.
 */
public record HostFolderSearch(String host, String folder) {
  private static final int DEEPEST = 2;
  private static final int MOST_NAMES = 5000;

  /** Empty for anything else, such as the address of a repository. */
  public static Optional<HostFolderSearch> of(String typed, Set<String> hosts) {
    String[] parts = typed.strip().split(":", 2);
    return parts.length == 2
            && hosts.contains(parts[0])
            && parts[1].matches("/(?!/)\\P{Cntrl}*")
            && !parts[1].matches(".*\\.git/?")
        ? Optional.of(new HostFolderSearch(parts[0], PosixPaths.clean(parts[1])))
        : Optional.empty();
  }

  /** One for each folder that has a compose file, and that no declared stack has yet. */
  public List<Proposal> proposals(Fleet fleet, Computer computer) {
    List<RunningProject> running = RunningProject.in(fleet);
    return names(fleet.workspace(), computer).stream()
        .map(name -> HostTree.path(folder + "/" + name))
        .filter(file -> ComposeLoader.DEFAULT_FILES.contains(String.valueOf(file.getFileName())))
        .flatMap(file -> Stream.ofNullable(file.getParent()))
        .distinct()
        .sorted()
        .filter(found ->
            fleet.workspace().stacks().stream()
                .noneMatch(stack ->
                    stack.id().host().equals(host)
                        && stack.source().location().isOnHost()
                        && stack.folder().equals(found)))
        .map(found -> proposal(found, running))
        .toList();
  }

  private Proposal proposal(Path found, List<RunningProject> running) {
    String path = HostTree.spelled(found);
    return running.stream()
        .filter(project -> project.host().equals(host) && project.workingDir().equals(path))
        .findFirst()
        .map(project ->
            new Proposal(
                project.name(),
                path,
                ComposeLoader.USUAL_FILES.containsAll(project.files())
                    ? List.of()
                    : project.files(),
                false,
                List.of(host),
                "It was deployed from this very folder."))
        .orElseGet(() ->
            new Proposal(
                Candidate.projectName(found),
                path,
                List.of(),
                false,
                List.of(),
                "Nothing runs from this folder."));
  }

  private List<String> names(Workspace workspace, Computer computer) {
    HostAddress address = Objects.requireNonNull(workspace.hosts().get(host));
    try (Engine engine = Engines.open(address, computer);
        HostFiles files =
            new HostFiles(address, engine, workspace.readOnly(host).isPresent(), computer)) {
      return Optional.ofNullable(
              files.ofStacks().list(Set.of(folder), DEEPEST, MOST_NAMES).get(folder))
          .orElseThrow(() ->
              new DriftlineException(
                  "%s on %s is no folder that can be listed, or has more than %d entries."
                      .formatted(folder, host, MOST_NAMES)));
    }
  }
}
