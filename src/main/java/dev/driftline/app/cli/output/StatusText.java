package dev.driftline.app.cli.output;

import dev.driftline.base.Ages;
import dev.driftline.base.Amounts;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A row for each stack and host, then the findings, the hosts' troubles and the totals. */
public record StatusText(Badges badges) {
  public List<Line> lines(Report report) {
    List<Line> lines = new ArrayList<>(overview(report.stacks()));
    for (StackReport stack : report.stacks()) {
      if (!stack.findings().isEmpty()) {
        lines.add(Line.of(Tone.STRONG, stack.id().toString()));
        lines.addAll(new FindingsText(badges).lines(stack.id(), stack.findings(), 2));
        lines.add(Line.EMPTY);
      }
    }
    lines.addAll(footer(report));
    return lines;
  }

  List<Line> footer(Report report) {
    List<Line> lines = new ArrayList<>(troubles(report.hosts()));
    lines.add(Line.of(Tone.STRONG, totals(report)));
    return lines;
  }

  public List<Line> troubles(List<HostReport> hosts) {
    Table table = new Table();
    for (HostReport host : hosts) {
      Line name = Line.of(Tone.STRONG, "host " + host.name());
      String error = host.error();
      if (error != null) {
        table.row(name, badges.bad("Unreachable"), Line.of(error));
      }
      host.warnings().forEach(text -> table.row(name, badges.of(Level.WARNING), Line.of(text)));
    }
    return paragraph(table);
  }

  private List<Line> overview(List<StackReport> stacks) {
    if (stacks.isEmpty()) {
      return List.of();
    }
    boolean git = stacks.stream().anyMatch(stack -> stack.details().revision() != null);
    Table table =
        new Table().heading("STACK", "HOST", "SYNC", "HEALTH", "SERVICES", git ? "COMMIT" : "");
    for (StackReport stack : stacks) {
      table.row(
          Line.of(stack.id().name()),
          Line.of(stack.id().host()),
          badges.syncOf(stack),
          badges.healthOf(stack),
          Line.of(Words.tally(stack.services().stream().map(ServiceReport::sync), " ")),
          commit(stack.details().revision()));
    }
    return paragraph(table);
  }

  static Line commit(@Nullable Revision revision) {
    return revision == null
        ? Line.EMPTY
        : Line.of(revision.name()).plus(Tone.QUIET, ", " + Ages.since(revision.commit().time()));
  }

  private static List<Line> paragraph(Table table) {
    List<Line> lines = table.lines(0);
    return lines.isEmpty() ? lines : Stream.concat(lines.stream(), Stream.of(Line.EMPTY)).toList();
  }

  private static String totals(Report report) {
    String stacks = Words.tally(report.stacks().stream().map(StackReport::sync), " ");
    long unreachable = report.hosts().stream().filter(host -> !host.reachable()).count();
    return Amounts.count(report.stacks().size(), "stack")
        + " on "
        + Amounts.count(report.hosts().size(), "host")
        + (stacks.isEmpty() ? "." : ": " + stacks + ".")
        + (unreachable == 0 ? "" : " " + Amounts.count(unreachable, "host") + " unreachable.");
  }
}
