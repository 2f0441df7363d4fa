package dev.driftline.app.cli.output;

import dev.driftline.base.Origin;
import dev.driftline.base.ShellText;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A stack's findings, the most serious first, each with its values and its resolution. */
public record FindingsText(Badges badges) {
  public List<Line> lines(StackId stack, List<Finding> findings, int indent) {
    Table table = new Table();
    for (Finding finding :
        findings.stream().sorted(Comparator.comparing(Finding::level)).toList()) {
      table.row(badges.of(finding.level()), sentence(finding));
      if ((finding.desired() != null || finding.actual() != null)
          && !FieldComparison.isFileContent(finding.field())) {
        table.row(Line.EMPTY, Words.desired(finding.desired()).indented(2));
        table.row(Line.EMPTY, Words.actual(finding.actual()).indented(2));
      }
      resolution(stack, finding)
          .ifPresent(way -> table.row(Line.EMPTY, Line.of(Tone.ACCENT, way).indented(2)));
    }
    return table.lines(indent);
  }

  private static Line sentence(Finding finding) {
    String service = finding.service();
    Line sentence =
        (service == null ? Line.EMPTY : Line.of(Tone.STRONG, service).plus(": "))
            .plus(finding.message());
    Origin origin = finding.origin();
    return origin == null || finding.message().contains(origin.toString())
        ? sentence
        : sentence.plus("  ").plus(Words.origin(origin));
  }

  private static Optional<String> resolution(StackId stack, Finding finding) {
    Consent consent = finding.liftedBy();
    if (consent != null) {
      return Optional.of(
          switch (consent) {
            case MOUNT_CHANGE -> "To go ahead all the same, sync with --accept-mount-changes.";
            case DROPPED_FILE -> "To go ahead without it, sync with --accept-dropped-files.";
            case NO_BACKUP ->
                "To go ahead once, add --accept-no-backup. To leave it out for good, list %s under the stack's backup.skip."
                    .formatted(
                        String.valueOf(finding.field()).substring(Consent.SKIPPABLE.length()));
            case STRAY -> "To stop and rename that container, sync with --replace-strays.";
            case PRUNE -> "To remove it, sync with --prune.";
            case TAKE_OVER ->
                "To let Driftline manage it: driftline take-over %s %s"
                    .formatted(
                        ShellText.word(stack.name()), ShellText.option("--host", stack.host()));
          });
    }
    boolean prunable = finding.kind() == Kind.ORPHAN && finding.remedy() == Remedy.REMOVE;
    return prunable ? Optional.of("To remove it, sync with --prune.") : Optional.empty();
  }
}
