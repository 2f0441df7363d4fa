package dev.driftline.app.cli.output;

import dev.driftline.base.Shown;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Owner;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.report.TextDiff;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Desired beside actual. Unless {@code all} is set, whatever matches is folded into a count. */
public record DiffText(Badges badges, boolean all) {
  /** Longer values go one above the other, where a difference is easier to find. */
  private static final int WIDEST_BESIDE = 36;

  public List<Line> lines(Report report) {
    List<Line> lines = new ArrayList<>();
    for (StackReport stack : report.stacks()) {
      lines.add(
          badges.heading(stack).plus("  ").plus(StatusText.commit(stack.details().revision())));
      if (all || stack.sync() != SyncState.UNMANAGED) {
        stack.services().forEach(service -> lines.addAll(service(service)));
        stack.resources().forEach(resource -> lines.addAll(resource(resource)));
      }
      List<Finding> rest = stack.findings().stream().filter(one -> !isARow(one, stack)).toList();
      lines.addAll(new FindingsText(badges).lines(stack.id(), rest, 2));
      lines.add(Line.EMPTY);
    }
    lines.addAll(new StatusText(badges).footer(report));
    return lines;
  }

  /** Whether a field's row already says all that the finding does. */
  private static boolean isARow(Finding finding, StackReport stack) {
    return (finding.kind() == Kind.CHANGED || (finding.kind() == Kind.IMAGE && finding.isDrift()))
        && finding.remedy() != Remedy.MANUAL
        && stack.services().stream()
            .filter(service -> service.name().equals(finding.service()))
            .flatMap(service -> service.fields().stream())
            .anyMatch(field ->
                field.field().equals(finding.field())
                    && field.verdict() != Verdict.MATCHES
                    && Objects.equals(field.actual(), finding.actual()));
  }

  private List<Line> service(ServiceReport service) {
    List<Line> lines = new ArrayList<>();
    lines.add(
        badges.heading(service.name(), service.sync(), badges.of(service.health())).indented(2));
    if (all || service.containers().size() > 1) {
      Table table = new Table();
      for (ContainerReport container : service.containers()) {
        table.row(
            Line.of(container.name()),
            badges.of(container.sync()),
            Line.of(container.status()),
            owner(container.owner()));
      }
      lines.addAll(table.lines(4));
    }
    if (all || !service.containers().isEmpty()) {
      lines.addAll(fields(service.fields()));
    }
    return lines;
  }

  private List<Line> resource(ResourceReport resource) {
    if (!all && resource.sync() == SyncState.IN_SYNC) {
      return List.of();
    }
    Line name = Line.of(Tone.STRONG, resource.type().word() + " " + resource.name());
    Line heading =
        Line.join("  ", List.of(name, badges.of(resource.sync()), owner(resource.owner())));
    return Stream.concat(Stream.of(heading.indented(2)), fields(resource.fields()).stream())
        .toList();
  }

  private Line owner(@Nullable Owner owner) {
    return owner == null || !(all || owner.foreign())
        ? Line.EMPTY
        : Line.of(Tone.QUIET, owner.name() + " (" + owner.evidence() + ")");
  }

  private List<Line> fields(List<FieldComparison> fields) {
    List<FieldComparison> shown =
        fields.stream()
            .filter(field -> all || field.verdict() != Verdict.MATCHES)
            .sorted(Comparator.comparing(field -> !field.differs()))
            .toList();
    Table table = new Table();
    if (!shown.isEmpty()) {
      table.heading("", "FIELD", "DESIRED", "ACTUAL", "REMEDY", "SOURCE");
    }
    shown.forEach(field -> row(table, field));
    int folded = fields.size() - shown.size();
    if (folded > 0) {
      table.row(
          Line.of(Tone.QUIET, "= " + folded + (folded == 1 ? " field matches" : " fields match")));
    }
    return table.lines(4);
  }

  private void row(Table table, FieldComparison field) {
    Line desired = Words.value(field.differs() ? Tone.GOOD : Tone.PLAIN, field.desired());
    Line actual = Words.value(field.differs() ? Tone.BAD : Tone.PLAIN, field.actual());
    boolean asLines = TextDiff.isPossible(field, Shown::text);
    boolean beside = !asLines && Math.max(desired.width(), actual.width()) <= WIDEST_BESIDE;
    Line below = Line.of(Tone.QUIET, "(below)");
    table.row(
        badges.of(field.verdict()),
        Line.of(field.field()),
        beside ? desired : below,
        beside ? actual : below,
        Line.of(field.differs() ? field.remedy().word() : ""),
        Words.origin(field.origin()));
    if (asLines) {
      FileDiffText.lines(field).forEach(line -> table.row(Line.EMPTY, line.indented(2)));
    } else if (!beside) {
      table.row(Line.EMPTY, Words.desired(field.desired()).indented(2));
      table.row(Line.EMPTY, Words.actual(field.actual()).indented(2));
    }
    String note = field.note();
    if (note != null) {
      table.row(Line.EMPTY, Line.of(Tone.QUIET, note).indented(2));
    }
  }
}
