package dev.driftline.app.cli.options;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.app.cli.output.Badges;
import dev.driftline.app.cli.output.FindingsText;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.Json;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.survey.StackFinding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The parts that the output of {@code dns} and {@code gpus} have in common. */
public final class SurveyOutput {
  private SurveyOutput() {}

  public static int exitCode(List<HostReport> hosts, List<StackFinding> findings) {
    if (!hosts.stream().allMatch(HostReport::reachable)) {
      return ExitCode.UNKNOWN;
    }
    return findings.stream().anyMatch(found -> found.finding().level() != Level.NOTE)
        ? ExitCode.DRIFT
        : ExitCode.OK;
  }

  public static ObjectNode json(List<HostReport> hosts, List<StackFinding> findings) {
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
  public static List<Line> lines(
      Badges badges, List<HostReport> hosts, List<StackFinding> findings) {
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

  public static Line listed(List<String> items) {
    return items.isEmpty() ? Line.of(Tone.QUIET, "-") : Line.of(String.join(", ", items));
  }
}
