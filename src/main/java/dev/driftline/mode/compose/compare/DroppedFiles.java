package dev.driftline.mode.compose.compare;

import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Shown;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.translate.InjectedFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Inline configs and secrets that a container still holds, though the file no longer has them. */
public final class DroppedFiles {
  private DroppedFiles() {}

  /** The engine keeps no list of copied files, so Driftline's containers carry one in a label. */
  public static String label(List<InjectedFile> files) {
    return files.stream()
        .map(file -> (file.secret() ? "secrets:" : "configs:") + Formats.cleanPath(file.path()))
        .sorted()
        .collect(Collectors.joining("\n"));
  }

  static Stream<FieldComparison> of(Comparison comparison) {
    Set<String> wanted = new HashSet<>(comparison.desired().mounts().keySet());
    comparison.service().files().forEach(file -> wanted.add(Formats.cleanPath(file.path())));
    return comparison
        .container()
        .label(DriftlineLabels.COPIED_FILES)
        .lines()
        .map(line -> line.split(":", 2))
        .filter(entry -> entry.length == 2 && !wanted.contains(entry[1]))
        .map(entry ->
            new FieldComparison(
                entry[0] + "." + new MountSlot(entry[0]).key(entry[1]),
                null,
                Shown.of("a copy at " + entry[1]),
                FieldComparison.Verdict.DIFFERS,
                Remedy.RECREATE,
                null,
                null));
  }
}
