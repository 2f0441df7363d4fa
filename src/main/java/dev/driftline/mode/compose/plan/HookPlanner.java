package dev.driftline.mode.compose.plan;

import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation.Create;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.RecreateNetwork;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.ComposeOperation.RunHook;
import dev.driftline.mode.compose.plan.ComposeOperation.Start;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Puts the pre-deploy hooks before all that stops a container. What a hook's service depends on,
 * and is not running, is brought up first.
 */
final class HookPlanner {
  private HookPlanner() {}

  /**
   * {@code replicas} are in dependency order, and follow the {@code networks}. After a restore,
   * which has stopped what it touches, each hook stays with its service.
   */
  static List<ComposeOperation> order(
      StackAssessment stack,
      List<RecreateNetwork> networks,
      List<ComposeOperation> replicas,
      boolean restoring) {
    Map<String, RunHook> hooks = new HashMap<>();
    for (ComposeOperation operation : replicas) {
      if (operation instanceof OnReplica step
          && !(step instanceof Start)
          && step.service().preDeploy() != null) {
        hooks.merge(
            step.service().name(), hook(step), (first, next) -> first.onlyIfStale() ? next : first);
      }
    }
    Set<String> needed = new HashSet<>();
    for (ServiceAssessment service : stack.services().reversed()) {
      if (hooks.containsKey(service.name()) || needed.contains(service.name())) {
        service.service().dependencies().forEach(dependency -> needed.add(dependency.service()));
      }
    }
    List<ComposeOperation> early = new ArrayList<>();
    List<ComposeOperation> late = new ArrayList<>(networks);
    Set<String> changedLate = new HashSet<>();
    for (ComposeOperation operation : replicas) {
      if (!(operation instanceof OnReplica step)) {
        late.add(operation);
        continue;
      }
      DesiredService service = step.service();
      // A hook cannot run on a network that is only made once others have stopped.
      boolean waits =
          restoring
              || networks.stream()
                  .anyMatch(network ->
                      !network.exists() && service.networks().contains(network.network().name()));
      Optional.ofNullable(hooks.remove(service.name())).ifPresent(waits ? late::add : early::add);
      boolean free =
          Collections.disjoint(service.parents(), changedLate)
              && networks.stream()
                  .noneMatch(network -> service.networks().contains(network.network().name()));
      if (!restoring && needed.contains(service.name()) && free && stopsNothing(step)) {
        early.add(step);
      } else {
        late.add(step);
        changedLate.add(service.name());
      }
    }
    early.addAll(late);
    return early;
  }

  private static RunHook hook(OnReplica step) {
    // Whether a parent is replaced is not known yet when the hook's turn comes.
    return step instanceof Replace replace
        ? new RunHook(
            step.service(),
            step.number(),
            replace.old(),
            replace.onlyIfStale() && step.service().parents().isEmpty())
        : new RunHook(step.service(), step.number(), null, false);
  }

  private static boolean stopsNothing(OnReplica step) {
    return step.inTheWay().isEmpty()
        && switch (step) {
          case Create _ -> true;
          case Replace replace -> !replace.old().running();
          case Start start -> !start.restart();
        };
  }
}
