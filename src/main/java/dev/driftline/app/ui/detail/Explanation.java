package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * A subject's fields and findings, sorted by how much they matter, with nothing said twice.
 *
 * @param remarkable fields that differ, then those that are respelled, ignored or not compared
 * @param findings those that no field already shows: what stands in the way of a sync, then by
 *     level
 */
record Explanation(
    List<FieldComparison> remarkable, List<FieldComparison> matching, List<Finding> findings) {

  static Explanation of(Subject subject) {
    Map<Boolean, List<FieldComparison>> byMatch =
        subject.fields().stream()
            .collect(
                Collectors.partitioningBy(field ->
                    field.verdict() == FieldComparison.Verdict.MATCHES
                        || subject.sync() == SyncState.MISSING));
    List<FieldComparison> remarkable =
        byMatch.getOrDefault(false, List.of()).stream()
            .sorted(Comparator.comparing(field -> !field.differs()))
            .toList();
    List<Finding> findings =
        subject.findings().stream()
            .filter(finding -> belongsTo(subject, finding))
            .filter(finding -> remarkable.stream().noneMatch(field -> repeats(finding, field)))
            .sorted(
                Comparator.comparing((Finding finding) ->
                        finding.kind() != Kind.OWNERSHIP || finding.level() == Level.NOTE)
                    .thenComparing(Finding::level))
            .toList();
    return new Explanation(remarkable, byMatch.getOrDefault(true, List.of()), findings);
  }

  boolean isQuiet() {
    return remarkable.isEmpty() && findings.isEmpty();
  }

  /** A stack's page shows a service's findings under that service. */
  private static boolean belongsTo(Subject subject, Finding finding) {
    return !(subject instanceof Subject.OfStack(StackReport stack))
        || stack.services().stream().noneMatch(service -> service.name().equals(finding.service()));
  }

  /** A manual remedy's message holds the resolution, so it is never a mere repetition. */
  private static boolean repeats(Finding finding, FieldComparison field) {
    return field.field().equals(finding.field())
        && finding.isDrift() == field.differs()
        && finding.level() != Level.WARNING
        && finding.remedy() != Remedy.MANUAL;
  }
}
