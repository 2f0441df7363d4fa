package dev.driftline.fleet.scan;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.source.HostTree;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.stack.StackRead;
import dev.driftline.drift.check.VariableCheck;
import dev.driftline.drift.check.VariableReach;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The variables of a stack on a host that may have come from the shell that deployed it. No file
 * tells their values, so what they decide is no proof of drift.
 */
record ShellVariables(StackRead read, HostAssessor assessor) {
  /** Those that have a value in the files, which the shell may have overruled. */
  List<Finding> doubts(StackReport judged) {
    return overruled(judged)
        .map(use ->
            Finding.warning(
                    Kind.SOURCE,
                    (use.resolution() == VariableUse.Resolution.SET
                            ? "%s: %s runs with another value, although no env file has changed since. It came from the deploying shell."
                            : "%s: %s runs with another value than its default, which may have come from the deploying shell. If the default is meant, set the variable to it.")
                        .formatted(use.origin(), use.variable()))
                .at(use.origin()))
        .distinct()
        .toList();
  }

  /** The names of those, and of the unset ones. */
  Set<String> suspects(StackReport judged) {
    Set<String> names = new TreeSet<>();
    overruled(judged).forEach(use -> names.add(use.variable()));
    read.written()
        .ifPresent(project ->
            Stream.concat(
                    project.provenance().variableUses().stream(),
                    VariableCheck.unsetPassThroughs(project))
                .filter(use ->
                    use.resolution() == VariableUse.Resolution.BLANK
                        || use.resolution() == VariableUse.Resolution.DROPPED)
                .forEach(use -> names.add(use.variable())));
    return names;
  }

  private Stream<VariableUse> overruled(StackReport judged) {
    if (!read.config().source().isDiscovered()
        || read.written().isEmpty()
        || judged.sync() == SyncState.IN_SYNC) {
      return Stream.empty();
    }
    Project project = read.written().get();
    return project.provenance().variableUses().stream()
        .filter(use ->
            !use.variable().matches("PWD|HOME|COMPOSE_PROJECT_NAME")
                && !read.config().environment().containsKey(use.variable()))
        .filter(use ->
            judged.findings().stream().anyMatch(finding -> mayExplain(use, finding, project)));
  }

  private boolean mayExplain(VariableUse use, Finding finding, Project project) {
    if (!finding.isDrift()
        || finding.field() == null
        || Objects.equals(reference(finding.desired()), reference(finding.actual()))
        || !VariableReach.reaches(use, finding.service(), finding.field())
        || !isSameMount(use, finding.field(), project)
        || finding.field().endsWith(FieldComparison.MOUNTED)) {
      return false;
    }
    // Driftline's own containers never saw a shell.
    List<Container> byHand =
        assessor.scanned().projects().members(read.config().project()).stream()
            .filter(container ->
                finding.service() == null || container.service().equals(finding.service()))
            .filter(container ->
                container.labels().keySet().stream()
                    .noneMatch(key -> key.startsWith(DriftlineLabels.PREFIX)))
            .toList();
    return switch (use.resolution()) {
      case FALLBACK -> !byHand.isEmpty();
      // What can be updated in place may have been, by hand.
      case SET ->
          finding.remedy() != Remedy.UPDATE
              && byHand.stream()
                  .anyMatch(container -> isUnexplained(use, finding, container.created()));
      case BLANK, DROPPED -> false; // the stack is unknown already
    };
  }

  /** Where a tag has moved, each side is the same reference, followed by an image's ID. */
  private static String reference(@Nullable Shown side) {
    return side == null ? "" : side.reveal().replaceFirst("^(\\S+) \\(\\p{XDigit}+\\)$", "$1");
  }

  private static boolean isSameMount(VariableUse use, String field, Project project) {
    List<String> path = use.path();
    return path.size() < 4
        || !path.get(2).equals("volumes")
        || path.getLast().equals("target")
        || field.equals(
            "volumes." + Json.at(project.model(), path.subList(0, 4)).path("target").asText());
  }

  /**
   * An edit to an env file explains any value. One to a compose file explains a value that is
   * absent, or that has the variable's in it.
   */
  private boolean isUnexplained(VariableUse use, Finding finding, Instant created) {
    Project project = read.written().orElseThrow();
    Stream<Path> envFiles =
        Stream.concat(
            read.files().envFiles().stream(),
            project.provenance().privateValues().stream()
                .filter(each -> each.path().isEmpty())
                .map(each -> each.origin().file()));
    Stream<Path> composeFiles =
        Stream.concat(project.provenance().files(List.of()).stream(), project.files().stream());
    return envFiles.noneMatch(file -> isEditedSince(file, created))
        && ((finding.actual() != null && !finding.actual().reveal().contains(use.value().reveal()))
            || composeFiles.noneMatch(file -> isEditedSince(file, created)));
  }

  /** An edit that is only being tried counts as made now. */
  private boolean isEditedSince(Path file, Instant time) {
    HostTree host = assessor.hostTree();
    SourceFiles tried = read.files().tree();
    return file.isAbsolute()
        && (!host.stat(file).changed().isBefore(time)
            || (host.isFile(file) && !Arrays.equals(host.read(file), tried.read(file))));
  }
}
