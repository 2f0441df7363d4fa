package dev.driftline.fleet;

import dev.driftline.check.Declared;
import dev.driftline.check.Projects;
import dev.driftline.dns.Directory;
import dev.driftline.dns.NameCheck;
import dev.driftline.gpu.GpuCheck;
import dev.driftline.gpu.Gpus;
import dev.driftline.live.LiveHost;
import dev.driftline.plan.Plan;
import dev.driftline.report.Finding;
import dev.driftline.report.Kind;
import dev.driftline.report.StackId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the checks across a host's stacks, of names and GPUs, add to one stack of any mode.
 *
 * @param declared null when its files did not load
 * @param cautions for a plan, each about one service
 */
record Remarks(@Nullable Declared declared, List<Finding> findings, List<Finding> cautions) {
  static final Remarks NONE = new Remarks(null, List.of(), List.of());

  /** Adds them to the verdicts of the stacks that loaded. */
  static void addTo(
      Map<StackId, Visit.Verdict> verdicts,
      List<LoadedStack> loaded,
      LiveHost host,
      Projects projects) {
    List<Declared> stacks =
        loaded.stream()
            .map(stack ->
                new Declared(
                    stack.config(),
                    stack.project(),
                    Objects.requireNonNull(verdicts.get(stack.config().id())).report()))
            .toList();
    if (stacks.isEmpty()) {
      return;
    }
    Map<StackId, Remarks> remarks = new HashMap<>();
    try {
      NameCheck names =
          new NameCheck(
              new Directory(stacks.getFirst().id().host(), host.inventory(), projects), stacks);
      GpuCheck gpus = new GpuCheck(new Gpus(host, projects, Map.of()));
      for (Declared stack : stacks) {
        remarks.put(
            stack.id(),
            new Remarks(
                stack,
                both(names.findings(stack), gpus.findings(stack)),
                both(names.cautions(stack), gpus.cautions(stack))));
      }
    } catch (RuntimeException e) {
      Finding fault =
          Finding.warning(Kind.DNS, "Names and GPUs were not checked. " + Faults.describe(e));
      stacks.forEach(
          stack -> remarks.putIfAbsent(stack.id(), new Remarks(stack, List.of(fault), List.of())));
    }
    remarks.forEach(
        (id, more) -> verdicts.computeIfPresent(id, (_, verdict) -> verdict.with(more)));
  }

  Plan addTo(Plan plan) {
    Stream<String> more =
        cautions.stream()
            .filter(caution ->
                !plan.operations().isEmpty()
                    && plan.options().includes(Objects.toString(caution.service(), "")))
            .map(Finding::message);
    return new Plan(
        plan.before().plus(findings),
        plan.options(),
        plan.basis(),
        plan.operations(),
        plan.leftAlone(),
        Stream.concat(plan.cautions().stream(), more).toList());
  }

  private static List<Finding> both(List<Finding> first, List<Finding> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
