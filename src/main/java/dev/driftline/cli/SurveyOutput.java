package dev.driftline.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.model.Json;
import dev.driftline.report.HostReport;
import dev.driftline.report.Level;
import dev.driftline.report.StackFinding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The parts that the output of {@code dns} and {@code gpus} have in common. */
final class SurveyOutput {
  private SurveyOutput() {}

  static int exitCode(List<HostReport> hosts, List<StackFinding> findings) {
    if (!hosts.stream().allMatch(HostReport::reachable)) {
      return ExitCode.UNKNOWN;
    }
    return findings.stream().anyMatch(found -> found.finding().level() != Level.NOTE)
        ? ExitCode.DRIFT
        : ExitCode.OK;
  }

  static ObjectNode json(List<HostReport> hosts, List<StackFinding> findings) {
    ObjectNode json =
        FormatOption.document().set("hosts", ReportJson.array(hosts, ReportJson::host));
    return json.set(
        "findings",
        ReportJson.array(
            findings,
            found ->
                Json.object()
                    .put("stack", found.stack().name())
                    .put("host", found.stack().host())
                    .setAll(ReportJson.finding(found.finding()))));
  }

  /** The findings by stack, then the hosts that could not be read. */
  static List<Line> lines(Badges badges, List<HostReport> hosts, List<StackFinding> findings) {
    List<Line> lines = new ArrayList<>();
    findings.stream()
        .collect(
            Collectors.groupingBy(
                StackFinding::stack,
                LinkedHashMap::new,
                Collectors.mapping(StackFinding::finding, Collectors.toList())))
        .forEach((stack, found) -> {
          lines.add(Line.of(Tone.STRONG, stack.toString()));
          lines.addAll(new FindingsText(badges).lines(stack, found, 2));
        });
    hosts.stream()
        .filter(host -> !host.reachable())
        .forEach(host ->
            lines.add(badges.bad(host.name() + " is unreachable").plus("  " + host.error())));
    return lines;
  }

  static Line listed(List<String> items) {
    return items.isEmpty() ? Line.of(Tone.QUIET, "-") : Line.of(String.join(", ", items));
  }
}
