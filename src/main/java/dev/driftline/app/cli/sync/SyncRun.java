package dev.driftline.app.cli.sync;

import dev.driftline.app.cli.options.ExitCode;
import dev.driftline.app.cli.output.Badges;
import dev.driftline.app.cli.output.Escapes;
import dev.driftline.app.cli.output.FormatOption;
import dev.driftline.app.cli.output.Line;
import dev.driftline.app.cli.output.LiveSteps;
import dev.driftline.app.cli.output.PlanText;
import dev.driftline.app.cli.output.ReportJson;
import dev.driftline.app.cli.output.SyncProgress;
import dev.driftline.app.cli.output.Table;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.app.cli.output.Tone;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.sync.Batch;
import dev.driftline.fleet.sync.FollowUp;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.fleet.sync.SyncResult;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Shows plans, gets consent, and applies them until a change fails. */
record SyncRun(Fleet fleet, Terminal terminal, Timing timing, boolean yes, boolean json) {
  private static final int MOST_ROUNDS = 4;

  int run(List<Plan> plans) {
    boolean changes = changeAnything(plans);
    show(plans);
    if (changes && !yes && !terminal.confirm("\nApply this plan?")) {
      String why =
          terminal.interactive()
              ? "Nothing was changed."
              : "Nothing was changed: there is no terminal to ask on. Add --yes to apply the plan.";
      terminal.tell(why);
      if (json) {
        report(plans.stream().map(plan -> SyncResult.notRun(plan, why)).toList());
      }
      return terminal.interactive() ? ExitCode.DRIFT : ExitCode.UNKNOWN;
    }
    List<SyncResult> results = applyInRounds(plans);
    if (json || changes || !results.stream().allMatch(result -> result.outcome().succeeded())) {
      report(results);
    }
    return results.stream().mapToInt(SyncRun::exitCode).max().orElse(ExitCode.OK);
  }

  private static boolean changeAnything(List<Plan> plans) {
    return plans.stream().anyMatch(plan -> !plan.operations().isEmpty());
  }

  /** Each later round has a plan of its own, which is shown and needs consent as the first did. */
  private List<SyncResult> applyInRounds(List<Plan> first) {
    Map<StackId, SyncResult> results = new LinkedHashMap<>();
    List<Plan> plans = first;
    for (int round = 1; !plans.isEmpty(); round++) {
      List<SyncResult> applied;
      boolean last = round == MOST_ROUNDS;
      if (round == 1 || agreesToMore(plans)) {
        try (Interrupt interrupt = new Interrupt(terminal)) {
          applied = applyAll(plans, interrupt);
          last |= interrupt.requested() || applied.stream().anyMatch(SyncResult::failed);
        }
      } else {
        applied =
            plans.stream()
                .map(plan -> SyncResult.notRun(plan, "The further plan was declined."))
                .toList();
      }
      applied.forEach(result -> results.merge(result.plan().stack(), result, SyncResult::then));
      plans = last ? List.of() : new FollowUp(fleet::plan).after(applied, results.values());
    }
    return List.copyOf(results.values());
  }

  private boolean agreesToMore(List<Plan> plans) {
    if (!changeAnything(plans)) {
      return true;
    }
    terminal.tell("\nAfter those changes, there is more to do.");
    show(plans.stream().filter(plan -> !plan.operations().isEmpty()).toList());
    return yes || terminal.confirm("\nApply this plan?");
  }

  private void show(List<Plan> plans) {
    List<Line> lines = new PlanText(terminal.badges()).lines(plans);
    if (json) {
      lines.forEach(line -> terminal.tell(line.text(false)));
    } else {
      terminal.print(lines);
    }
  }

  private List<SyncResult> applyAll(List<Plan> plans, Interrupt interrupt) {
    try (LiveSteps live = new LiveSteps(terminal, !json)) {
      boolean several = plans.stream().filter(plan -> !plan.operations().isEmpty()).count() > 1;
      return new Batch(plans)
          .run(
              timing,
              (plan, own) -> {
                if (!plan.operations().isEmpty()) {
                  terminal.tell(
                      (several ? "" : "\n") + "Syncing " + Escapes.line(plan.stack().toString()));
                }
                SyncProgress progress =
                    new SyncProgress(
                        plan, several, live, yes, interrupt::requested, InstantSource.system());
                return new SyncResult(
                    plan, fleet.apply(plan, own, progress), progress.finalStates());
              },
              interrupt::requested);
    }
  }

  private void report(List<SyncResult> results) {
    if (json) {
      terminal.json(
          FormatOption.document()
              .set("stacks", ReportJson.array(results, new ReportJson(false)::result)));
      return;
    }
    Badges badges = terminal.badges();
    Table table = new Table();
    for (SyncResult result : results) {
      SyncOutcome outcome = result.outcome();
      table.row(
          outcome.succeeded() ? badges.good("Done") : badges.bad(result.shortfall()),
          Line.of(Tone.STRONG, result.plan().stack().toString()),
          badges.of(outcome.after().sync()),
          badges.healthOf(outcome.after()),
          Line.of(outcome.message()));
    }
    terminal.print(Line.EMPTY);
    terminal.print(table.lines(0));
  }

  private static int exitCode(SyncResult result) {
    return result.outcome().after().sync() == SyncState.UNKNOWN
        ? ExitCode.UNKNOWN
        : (result.outcome().succeeded() ? ExitCode.OK : ExitCode.DRIFT);
  }
}
