package dev.driftline.app.cli.output;

import dev.driftline.base.Amounts;
import dev.driftline.drift.plan.FieldChange;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A line for each operation with its reason, then what is left alone, cautions and totals. */
public record PlanText(Badges badges) {
  public List<Line> lines(List<Plan> plans) {
    List<Line> lines = new ArrayList<>();
    for (Plan plan : plans) {
      lines.addAll(stack(plan));
      lines.add(Line.EMPTY);
    }
    lines.add(Line.of(Tone.STRONG, totals(plans)));
    return lines;
  }

  private List<Line> stack(Plan plan) {
    List<Line> lines =
        new ArrayList<>(
            List.of(
                badges
                    .heading(plan.before())
                    .plus("  ")
                    .plus(StatusText.commit(plan.before().details().revision()))));
    Table operations = new Table();
    for (Operation operation : plan.operations()) {
      operations.row(
          badges.of(operation.action()), Line.of(operation.target()), Line.of(operation.reason()));
      for (FieldChange change : plan.changes(operation)) {
        operations.row(
            Line.EMPTY,
            Line.of(change.field() + ": ")
                .plus(Words.value(Tone.BAD, change.from()))
                .plus(" -> ")
                .plus(Words.value(Tone.GOOD, change.to()))
                .indented(2));
      }
    }
    lines.addAll(operations.lines(2));
    plan.before()
        .held()
        .forEach(field ->
            lines.add(
                Line.of(
                        Tone.QUIET,
                        "Held: " + field + " differs from the files, and stays as it is.")
                    .indented(2)));
    for (String caution : plan.cautions()) {
      lines.add(Line.of(Tone.CAUTION, "! Caution  ").plus(caution).indented(2));
    }
    lines.addAll(new PlacementText(badges).misfits(plan));
    if (plan.before().sync() == SyncState.UNKNOWN) {
      lines.addAll(section("No plan can be made:", plan, plan.before().findings()));
    } else if (!plan.leftAlone().isEmpty()) {
      lines.addAll(section("Left alone:", plan, plan.leftAlone()));
    }
    return lines;
  }

  private List<Line> section(String title, Plan plan, List<Finding> findings) {
    return Stream.concat(
            Stream.of(Line.of(title).indented(2)),
            new FindingsText(badges).lines(plan.stack(), findings, 4).stream())
        .toList();
  }

  private static String totals(List<Plan> plans) {
    String actions =
        Words.tally(
            plans.stream().flatMap(plan -> plan.operations().stream()).map(Operation::action),
            " to ");
    long left = plans.stream().mapToLong(plan -> plan.leftAlone().size()).sum();
    long unknown = plans.stream().filter(plan -> plan.before().sync() == SyncState.UNKNOWN).count();
    return "Plan: "
        + (actions.isEmpty() ? "no changes." : actions + ".")
        + (left == 0 ? "" : " " + Amounts.count(left, "difference") + " left alone.")
        + (unknown == 0 ? "" : " " + Amounts.count(unknown, "stack") + " unknown.");
  }
}
