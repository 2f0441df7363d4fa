package dev.driftline.feature.export;

import dev.driftline.base.Shown;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report as Markdown: the verdicts, the hosts' troubles, and each stack's findings. */
public final class DriftReport {
  private final StringBuilder page = new StringBuilder("# Drift report\n\n");

  private DriftReport() {}

  public static String markdown(Report report) {
    DriftReport writer = new DriftReport();
    writer.summary(report);
    writer.hosts(report.hosts());
    report.stacks().stream().filter(stack -> !stack.findings().isEmpty()).forEach(writer::findings);
    return writer.page.toString();
  }

  private void summary(Report report) {
    if (report.stacks().isEmpty()) {
      page.append("No stacks.\n");
      return;
    }
    page.append(
            report.stacks().stream()
                .collect(
                    Collectors.groupingBy(StackReport::sync, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(count -> count.getKey().label() + ": " + count.getValue() + ".")
                .collect(Collectors.joining(" ", "", "\n\n")))
        .append(Markdown.header("Stack", "Host", "Sync", "Health"));
    for (StackReport stack : report.stacks()) {
      boolean fine = stack.sync() == SyncState.IN_SYNC || stack.sync() == SyncState.UNMANAGED;
      page.append(
          Markdown.row(
              Markdown.text(stack.id().name()),
              Markdown.text(stack.id().host()),
              fine ? stack.sync().label() : "**" + stack.sync().label() + "**",
              stack.health().label()));
    }
  }

  private void hosts(List<HostReport> hosts) {
    page.append("\n## Hosts\n\n").append(Markdown.header("Host", "State", "Read at", "Remarks"));
    for (HostReport host : hosts) {
      page.append(
          Markdown.row(
              Markdown.text(host.name()),
              host.reachable()
                  ? Markdown.text(Objects.toString(host.engine(), ""))
                  : "**Unreachable**",
              host.readAt().truncatedTo(java.time.temporal.ChronoUnit.SECONDS).toString(),
              Markdown.text(
                  Stream.concat(Stream.ofNullable(host.error()), host.warnings().stream())
                      .collect(Collectors.joining(" ")))));
    }
  }

  private void findings(StackReport stack) {
    page.append("\n## ")
        .append(Markdown.text(stack.id().toString()))
        .append("\n\n")
        .append(
            Markdown.header(
                "Level", "Service", "Finding", "Desired", "Actual", "Remedy", "Source"));
    for (Finding finding :
        stack.findings().stream().sorted(Comparator.comparing(Finding::level)).toList()) {
      boolean sided = finding.desired() != null || finding.actual() != null;
      page.append(
          Markdown.row(
              finding.level().label(),
              Markdown.text(Objects.toString(finding.service(), "")),
              Markdown.text(finding.message()),
              sided ? value(finding.desired()) : "",
              sided ? value(finding.actual()) : "",
              finding.remedy() == Remedy.NONE ? "" : finding.remedy().word(),
              Markdown.text(Objects.toString(finding.origin(), ""))));
    }
  }

  private static String value(@Nullable Shown value) {
    if (value == null) {
      return "*not set*";
    }
    return Markdown.code(value.text().isBlank() ? '"' + value.text() + '"' : value.text());
  }
}
