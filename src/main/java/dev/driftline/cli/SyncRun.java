package dev.driftline.cli;

import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.SyncOutcome;
import dev.driftline.plan.Plan;
import dev.driftline.report.StackId;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;

/** Shows plans, gets consent, and applies them one after another until a change fails. */
record SyncRun(Fleet fleet, Terminal terminal, boolean yes, boolean json) {
  int run(List<Plan> plans) {
    boolean changes = plans.stream().anyMatch(plan -> !plan.operations().isEmpty());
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
    List<SyncResult> results;
    try (Interrupt interrupt = new Interrupt(terminal)) {
      results = applyAll(plans, interrupt);
    }
    if (json || changes || !results.stream().allMatch(result -> result.outcome().succeeded())) {
      report(results);
    }
    return results.stream().mapToInt(SyncResult::exitCode).max().orElse(ExitCode.OK);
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
    List<SyncResult> results = new ArrayList<>();
    StackId failed = null;
    for (Plan plan : plans) {
      if (interrupt.requested()) {
        results.add(SyncResult.notRun(plan, "Not started, as the sync was cancelled."));
      } else if (failed != null && !plan.operations().isEmpty()) {
        results.add(SyncResult.notRun(plan, "Not started, as " + failed + " failed."));
      } else {
        results.add(apply(plan, interrupt));
        failed = results.getLast().failed() ? plan.stack() : failed;
      }
    }
    return results;
  }

  private SyncResult apply(Plan plan, Interrupt interrupt) {
    if (!plan.operations().isEmpty()) {
      terminal.tell("\nSyncing " + Escapes.line(plan.stack().toString()));
    }
    SyncProgress progress =
        new SyncProgress(plan, terminal, yes, interrupt::requested, InstantSource.system());
    SyncOutcome outcome = fleet.apply(plan, progress);
    return new SyncResult(plan, outcome, progress.finalStates());
  }

  private void report(List<SyncResult> results) {
    if (json) {
      terminal.json(
          FormatOption.document().set("stacks", ReportJson.array(results, SyncResult::json)));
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
          badges.of(outcome.after().health()),
          Line.of(outcome.message()));
    }
    terminal.print(Line.EMPTY);
    terminal.print(table.lines(0));
  }
}
