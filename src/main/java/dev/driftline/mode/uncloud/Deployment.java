package dev.driftline.mode.uncloud;

import dev.driftline.drift.check.VariableCheck;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A plan's one operation: {@code uc deploy}, for all the machines. */
public record Deployment(Action action, String target, String reason, Set<String> services)
    implements Operation {
  /** Settings that change under a running container, where {@code uc} does not look. */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "restart|mem_.*|memswap_limit|cpu.*|pids_limit|blkio_config.*|networks\\..*|configs\\..*");

  public static Plan plan(ClusterStack stack, StackReport before, PlanOptions options) {
    List<Finding> drift =
        stack.findings().stream()
            .filter(finding ->
                finding.isDrift() && options.includes(Objects.toString(finding.service(), "")))
            .toList();
    if (before.sync() == SyncState.UNKNOWN
        || (drift.isEmpty() && !options.redeploy() && !options.pull() && !options.build())) {
      return Plan.none(before, options, List.of());
    }
    Optional<Finding> byHand = stack.uc().byHand(options);
    if (byHand.isPresent()) {
      return Plan.none(
          before,
          options,
          Stream.concat(
                  byHand.stream(),
                  drift.stream().map(finding -> finding.asManualDrift().until(null)))
              .toList());
    }
    Set<String> reached = stack.uc().reach(options);
    List<Finding> dataLoss =
        stack.findings().stream()
            .filter(finding ->
                finding.liftedBy() == Consent.MOUNT_CHANGE && reached.contains(finding.service()))
            .toList();
    if (!dataLoss.isEmpty() && !options.has(Flag.ACCEPT_MOUNT_CHANGES)) {
      return Plan.none(
          before, options, Stream.concat(dataLoss.stream(), drift.stream()).distinct().toList());
    }
    String machines =
        stack.machines().stream().map(Machine::host).collect(Collectors.joining(", "));
    Action action = before.sync() == SyncState.MISSING ? Action.CREATE : Action.RECREATE;
    Operation deploy =
        new Deployment(
            action,
            stack.uc().display(options),
            reason(drift, options) + "; on " + machines,
            reached);
    return new Plan(
        before,
        options,
        stack.basis(),
        List.of(deploy),
        List.of(),
        cautions(stack, drift, dataLoss, reached, options));
  }

  @Override
  public boolean schedules(String service) {
    return services.contains(service);
  }

  /** A container that a deploy left failing, though {@code uc} was content with it. */
  public static Optional<ContainerReport> failing(Plan plan, StackReport after) {
    if (plan.operations().stream().noneMatch(Deployment.class::isInstance)) {
      return Optional.empty();
    }
    Set<String> earlier =
        containers(plan.before()).map(ContainerReport::id).collect(Collectors.toSet());
    return containers(after)
        .filter(each -> each.health() == Health.DEGRADED && !earlier.contains(each.id()))
        .findFirst();
  }

  private static Stream<ContainerReport> containers(StackReport stack) {
    return stack.services().stream().flatMap(service -> service.containers().stream());
  }

  private static String reason(List<Finding> drift, PlanOptions options) {
    if (options.redeploy() || drift.isEmpty()) {
      return "asked for";
    }
    Map<String, Set<String>> causes = new TreeMap<>();
    drift.forEach(finding ->
        causes
            .computeIfAbsent(Objects.toString(finding.service()), _ -> new LinkedHashSet<>())
            .add(Objects.toString(finding.field(), finding.kind().word())));
    return causes.entrySet().stream()
        .map(entry -> entry.getKey() + " (" + String.join(", ", entry.getValue()) + ")")
        .collect(Collectors.joining(", "));
  }

  private static List<String> cautions(
      ClusterStack stack,
      List<Finding> drift,
      List<Finding> dataLoss,
      Set<String> reached,
      PlanOptions options) {
    List<String> cautions = new ArrayList<>();
    List<String> dragged = reached.stream().filter(service -> !options.includes(service)).toList();
    if (!dragged.isEmpty()) {
      cautions.add(
          "uc also "
              + (options.redeploy() ? "recreates" : "deploys")
              + " what these services depend on: "
              + String.join(", ", dragged)
              + ".");
    }
    if (!options.redeploy()
        && drift.stream()
            .anyMatch(finding ->
                finding.kind() == Kind.IMAGE
                    || UNSEEN.matcher(Objects.toString(finding.field(), "")).matches())) {
      cautions.add(
          "uc compares the file with what it last deployed. A change made by hand, or a tag that moved, needs a redeploy.");
    }
    List<String> renewed = reached.stream().filter(stack.uc()::alwaysPulls).toList();
    if (!options.redeploy() && !renewed.isEmpty()) {
      cautions.add(
          "uc pulls and recreates these even where they are in sync, as their pull_policy is always: "
              + String.join(", ", renewed)
              + ".");
    }
    if (options.pull()) {
      cautions.add("uc pulls only what a service's pull_policy asks for.");
    }
    if (stack.findings().stream()
        .anyMatch(
            finding -> finding.kind() == Kind.PLACEMENT && finding.level() == Level.WARNING)) {
      cautions.add(
          "The stack's hosts may not be the cluster's machines. Check that uc points at the right cluster.");
    }
    if (stack.uc().ignoresAnything()) {
      cautions.add(
          "uc knows nothing of the stack's ignore list, and deploys the file's values for those fields.");
    }
    dataLoss.forEach(finding ->
        cautions.add(
            finding.service()
                + " will start without the data now in "
                + finding.field()
                + ". That data stays on the machine."));
    stack.findings().stream()
        .filter(VariableCheck::isFallback)
        .map(Finding::message)
        .forEach(cautions::add);
    return cautions;
  }
}
