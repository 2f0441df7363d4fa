package dev.driftline.fleet.scan;

import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldHistory;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes to a whole report, whatever the mode that made it. */
final class ReportEdits {
  private ReportEdits() {}

  /** Its differences stay to be read, but no part of it has a verdict. */
  static StackReport unknown(StackReport report) {
    return mapped(report, _ -> SyncState.UNKNOWN, (_, field) -> field, report.findings());
  }

  /** Adds what git knows to each drifted field, and to its finding. */
  static StackReport explained(StackReport report, List<FieldHistory> history) {
    Map<List<String>, String> words = new HashMap<>();
    history.forEach(each -> words.put(key(each.service(), each.field()), each.describe()));
    List<Finding> findings =
        report.findings().stream()
            .map(finding -> {
              String more =
                  DriftHistory.explains(finding)
                      ? words.get(key(finding.service(), finding.field()))
                      : null;
              return more == null ? finding : finding.withMessage(finding.message() + " " + more);
            })
            .toList();
    return mapped(
        report,
        sync -> sync,
        (service, field) -> {
          String more = field.differs() ? words.get(key(service, field.field())) : null;
          return more == null
              ? field
              : field.withNote(field.note() == null ? more : field.note() + " " + more);
        },
        findings);
  }

  private static List<String> key(@Nullable String service, @Nullable String field) {
    return List.of(Objects.toString(service, ""), Objects.toString(field, ""));
  }

  private static StackReport mapped(
      StackReport report,
      UnaryOperator<SyncState> sync,
      BiFunction<String, FieldComparison, FieldComparison> field,
      List<Finding> findings) {
    BiFunction<String, List<FieldComparison>, List<FieldComparison>> fields =
        (service, all) -> all.stream().map(each -> field.apply(service, each)).toList();
    List<ServiceReport> services =
        report.services().stream()
            .map(service ->
                service.with(
                    sync.apply(service.sync()),
                    service.containers().stream()
                        .map(each ->
                            each.with(
                                sync.apply(each.sync()),
                                fields.apply(service.name(), each.fields())))
                        .toList(),
                    fields.apply(service.name(), service.fields())))
            .toList();
    List<ResourceReport> resources =
        report.resources().stream()
            .map(each -> each.with(sync.apply(each.sync()), fields.apply("", each.fields())))
            .toList();
    return new StackReport(
        report.id(),
        report.source(),
        sync.apply(report.sync()),
        report.health(),
        findings,
        services,
        resources);
  }
}
