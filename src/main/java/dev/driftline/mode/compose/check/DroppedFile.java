package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Labelled;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import java.util.List;
import java.util.Optional;

/**
 * A compose or env file that a container was deployed with, and that the stack does not load.
 *
 * @param path as the container's label gives it
 * @param label the label that lists it
 * @param name the same file from the stack's folder
 * @param inSource whether the source still has it
 * @param containers those that list it, or the note that stands for them after {@code down}
 */
public record DroppedFile(
    String path, String label, String name, boolean inSource, List<? extends Labelled> containers) {
  /** A file that is gone everywhere was retired on purpose. */
  Optional<Finding> finding(StackContext context) {
    if (!inSource && !context.host().disk().path(path).exists()) {
      return Optional.empty();
    }
    String key = label.equals(ComposeLabels.CONFIG_FILES) ? "files" : "env_files";
    return Optional.of(
        Finding.warning(
                Kind.SOURCE,
                "This stack was deployed with %s, which the workspace leaves out, so a sync would undo its settings. %s it under the stack's %s."
                    .formatted(
                        inSource ? name : path,
                        inSource ? "List" : "Copy it into the source, and list",
                        key))
            .onField(key, null, Shown.of(name))
            .until(Consent.DROPPED_FILE)
            .at(context.config().origin()));
  }

  /** Once some containers are without it, that was decided, and it matters only to the others. */
  boolean matters(StackContext context, List<Finding> findings) {
    return findings.stream()
        .filter(Finding::isDrift)
        .anyMatch(finding ->
            containers.size() >= context.projects().members(context.project()).size()
                || containers.stream()
                    .anyMatch(container ->
                        container.label(ComposeLabels.SERVICE).equals(finding.service())));
  }
}
