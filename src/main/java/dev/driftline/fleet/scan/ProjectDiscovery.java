package dev.driftline.fleet.scan;

import dev.driftline.actual.files.DesktopPaths;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Labelled;
import dev.driftline.base.StackId;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.workspace.HostDiscovery;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.check.Projects;
import dev.driftline.mode.Modes;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes a stack of each Compose project on a host, from what the labels of its containers reveal.
 */
record ProjectDiscovery(Workspace workspace, String host, Projects projects) {
  /**
   * Those that no {@code declared} stack stands for, whether or not their files are still there.
   */
  List<StackConfig> candidates(List<StackConfig> declared) {
    return projects.everDeployed().stream()
        .filter(HostDiscovery::isProjectName)
        .filter(name -> declared.stream().noneMatch(stack -> standsFor(stack, name)))
        // A manager's mount may only happen to have the name of a folder of the host.
        .flatMap(name ->
            Stream.concat(
                    stack(name, projects::onHost).stream(), stack(name, path -> path).stream())
                .distinct())
        .toList();
  }

  /** Leaves out those whose files are all gone. One that merely cannot be read is unknown. */
  static List<StackConfig> withFiles(List<StackConfig> candidates, HostTree tree) {
    tree.fetch(candidates.stream().flatMap(ProjectDiscovery::files).toList(), List.of());
    return candidates.stream()
        .filter(
            stack -> files(stack).anyMatch(file -> tree.stat(file).type() != HostFile.Type.ABSENT))
        .collect(
            Collectors.toMap(
                StackConfig::id, stack -> stack, (first, _) -> first, LinkedHashMap::new))
        .values()
        .stream()
        .toList();
  }

  private boolean standsFor(StackConfig stack, String project) {
    return stack.id().equals(new StackId(project, host))
        || (stack.project().equals(project) && !Modes.of(stack).schedulesTasks());
  }

  private Optional<StackConfig> stack(String name, UnaryOperator<String> onHost) {
    List<Container> members = projects.members(name);

    // Compose leaves alone what has not changed, so only the newest knows the last command line.
    return projects.deployed(name).stream()
        .filter(each -> !each.label(ComposeLabels.WORKING_DIR).isEmpty())
        .max(
            Comparator.comparing(
                each -> each instanceof Container container ? container.created() : Instant.EPOCH))
        .flatMap(newest -> {
          String folder = DesktopPaths.onHost(newest.label(ComposeLabels.WORKING_DIR));
          List<String> files = listed(newest, ComposeLabels.CONFIG_FILES);
          if (!folder.startsWith("/") || files.isEmpty() || files.contains("-")) {
            return Optional.empty(); // as for a project that came through Compose's input
          }
          try {
            return Optional.of(
                workspace
                    .discovery()
                    .stack(
                        new StackId(name, host),
                        HostTree.path(onHost.apply(folder)),
                        paths(files, folder, onHost),
                        paths(listed(newest, ComposeLabels.ENVIRONMENT_FILE), folder, onHost),
                        Stream.concat(
                                members.stream().map(Container::service),
                                listed(newest, DriftlineLabels.SERVICES).stream())
                            .collect(Collectors.toUnmodifiableSet())));
          } catch (InvalidPathException e) {
            return Optional.empty();
          }
        });
  }

  private static List<String> listed(Labelled container, String label) {
    return Stream.of(container.label(label).split(",", -1))
        .filter(path -> !path.isEmpty())
        .toList();
  }

  /** Early releases of Compose wrote them as relative to the folder. */
  private static List<Path> paths(
      List<String> written, String folder, UnaryOperator<String> onHost) {
    return written.stream()
        .map(DesktopPaths::onHost)
        .map(path -> HostTree.path(onHost.apply(path.startsWith("/") ? path : folder + "/" + path)))
        .toList();
  }

  private static Stream<Path> files(StackConfig stack) {
    return stack.files().stream().map(stack.folder()::resolve);
  }
}
