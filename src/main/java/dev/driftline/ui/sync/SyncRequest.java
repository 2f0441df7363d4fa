package dev.driftline.ui.sync;

import dev.driftline.plan.PlanOptions;
import dev.driftline.plan.PlanOptions.SwarmRequest;
import dev.driftline.report.StackId;
import java.util.EnumSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the operator asked to have planned. An empty set of services means the whole stack. */
public record SyncRequest(
    StackId stack, Set<String> services, boolean redeploy, Set<PlanChoice> choices) {

  SyncRequest with(PlanChoice choice, boolean chosen) {
    Set<PlanChoice> changed =
        Stream.of(PlanChoice.values())
            .filter(each -> each == choice ? chosen : choices.contains(each))
            .collect(Collectors.toUnmodifiableSet());
    return new SyncRequest(stack, services, redeploy, changed);
  }

  PlanOptions options() {
    Set<SwarmRequest> requests = EnumSet.noneOf(SwarmRequest.class);
    if (choices.contains(PlanChoice.RESUME)) {
      requests.add(SwarmRequest.RESUME);
    }
    if (choices.contains(PlanChoice.ROTATE_SECRETS)) {
      requests.add(SwarmRequest.ROTATE_SECRETS);
    }
    return new PlanOptions(
            services,
            redeploy,
            choices.contains(PlanChoice.PRUNE),
            choices.contains(PlanChoice.PULL),
            choices.contains(PlanChoice.BUILD),
            choices.contains(PlanChoice.ACCEPT_MOUNT_CHANGES))
        .asking(requests);
  }

  public String title() {
    String part = services.isEmpty() ? "" : " / " + String.join(", ", new TreeSet<>(services));
    return (redeploy ? "Redeploy " : "Sync ") + stack.name() + part + " on " + stack.host();
  }
}
