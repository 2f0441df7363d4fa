package dev.driftline.fleet.scan;

import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Faults;
import dev.driftline.base.Lists;
import dev.driftline.base.StackId;
import dev.driftline.drift.check.Projects;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.feature.dns.Directory;
import dev.driftline.feature.dns.NameCheck;
import dev.driftline.feature.gpu.GpuCheck;
import dev.driftline.feature.gpu.Gpus;
import dev.driftline.mode.Modes;
import dev.driftline.mode.api.Declared;
import dev.driftline.mode.api.LoadedStack;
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
public record CrossChecks(
    @Nullable Declared declared, List<Finding> findings, List<Finding> cautions) {
  static final CrossChecks NONE = new CrossChecks(null, List.of(), List.of());

  /** Adds them to the verdicts of the stacks that loaded. */
  static void addTo(
      Map<StackId, HostScan.Verdict> verdicts,
      List<LoadedStack> loaded,
      LiveHost host,
      Projects projects) {
    List<Declared> stacks =
        loaded.stream()
            .map(stack ->
                new Declared(
                    stack.config(),
                    Modes.of(stack.config()),
                    stack.project(),
                    Objects.requireNonNull(verdicts.get(stack.config().id())).report()))
            .toList();
    if (stacks.isEmpty()) {
      return;
    }
    Map<StackId, CrossChecks> byStack = new HashMap<>();
    try {
      NameCheck names =
          new NameCheck(
              new Directory(stacks.getFirst().id().host(), host.inventory(), projects), stacks);
      GpuCheck gpus = new GpuCheck(new Gpus(host, projects, Map.of()));
      for (Declared stack : stacks) {
        byStack.put(
            stack.id(),
            new CrossChecks(
                stack,
                Lists.concat(names.findings(stack), gpus.findings(stack)),
                Lists.concat(names.cautions(stack), gpus.cautions(stack))));
      }
    } catch (RuntimeException e) {
      Finding fault =
          Finding.warning(Kind.DNS, "Names and GPUs were not checked. " + Faults.describe(e));
      stacks.forEach(stack ->
          byStack.putIfAbsent(stack.id(), new CrossChecks(stack, List.of(fault), List.of())));
    }
    byStack.forEach(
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
}
