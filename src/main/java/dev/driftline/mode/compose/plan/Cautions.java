package dev.driftline.mode.compose.plan;

import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.drift.check.Owners;
import dev.driftline.drift.check.VariableCheck;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.mode.compose.check.FixedAddress;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.check.Namespaces;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.check.StackContext;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What an operator should weigh before confirming a plan. */
public final class Cautions {
  private Cautions() {}

  static List<String> of(StackAssessment stack, List<ComposeOperation> operations) {
    Set<String> cautions = new LinkedHashSet<>();
    Set<String> changing = new HashSet<>();
    for (ComposeOperation operation : operations) {
      if (operation instanceof OnReplica step) {
        changing.add(step.service().name());
      } else if (operation instanceof ComposeOperation.Update update) {
        changing.add(update.service().name());
      }
      if (operation instanceof Replace replace) {
        cautions.addAll(about(replace, stack));
      } else if (operation instanceof ComposeOperation.Remove remove) {
        anonymousVolumes(remove.container()).ifPresent(cautions::add);
      }
      if (operation instanceof OnReplica step) {
        cautions.addAll(displaced(step, stack));
      }
    }
    otherFolders(stack, changing).forEach(cautions::add);
    for (Finding finding : stack.findings()) {
      boolean touched =
          finding.service() == null ? !changing.isEmpty() : changing.contains(finding.service());
      boolean warns =
          (finding.kind() == Kind.OWNERSHIP || finding.kind() == Kind.SOURCE)
              && finding.level() == Level.WARNING;
      if (touched
          && (VariableCheck.isFallback(finding)
              || warns
              || finding.liftedBy() == Consent.DROPPED_FILE)) {
        cautions.add(finding.message());
      }
    }
    return List.copyOf(cautions);
  }

  private static List<String> displaced(OnReplica step, StackAssessment stack) {
    List<String> cautions = new ArrayList<>();
    step.inTheWay().stream()
        .filter(holder -> !stack.members().owns(holder))
        .forEach(stray ->
            cautions.add(
                "%s was started by hand. It is stopped, and kept as %s with its data, which %s does not get."
                    .formatted(stray.name(), Interrupted.asideName(stray), step.service().name())));
    for (FixedAddress address :
        FixedAddress.in(
            step.service()
                .requests()
                .create(step.number(), stack.members())
                .body()
                .at("/NetworkingConfig/EndpointsConfig"))) {
      stack.members().declared().stream()
          .filter(
              other -> address.isTakenBy(other) && !other.service().equals(step.service().name()))
          .forEach(other ->
              cautions.add(
                  "%s has %s, which %s asks for. It %s another address, and its open connections break."
                      .formatted(
                          other.name(),
                          address.address(),
                          step.service().name(),
                          stack
                                  .context()
                                  .desired()
                                  .service(other.service())
                                  .filter(DesiredService::choosesMac)
                                  .isPresent()
                              ? "is restarted on"
                              : "gets")));
    }
    return cautions;
  }

  /** Whoever deployed from another folder may do so again, and undo the sync. */
  private static Stream<String> otherFolders(StackAssessment stack, Set<String> changing) {
    StackContext context = stack.context();
    return context.projects().deployed(context.project()).stream()
        .filter(each ->
            each instanceof Container container
                ? changing.contains(container.service())
                : !changing.isEmpty())
        .map(container -> container.label(ComposeLabels.WORKING_DIR))
        .filter(folder ->
            !folder.isEmpty()
                && !folder.equals(context.config().remoteDir())
                && !folder.equals(context.desired().project().directory().toString()))
        .distinct()
        .sorted()
        .map(folder ->
            "This stack was deployed from "
                + folder
                + ", which is not its own folder. The compose files there stay as they are, and a deploy from them would undo this sync.");
  }

  /** Once their container is gone, nothing says whose data these volumes hold. */
  private static Optional<String> anonymousVolumes(Container leaving) {
    String volumes =
        leaving
            .mounts()
            .valueStream()
            .filter(mount -> mount.path("Name").asText().matches("[0-9a-f]{64}"))
            .map(mount ->
                mount.path("Destination").asText()
                    + " in volume "
                    + mount.path("Name").asText().substring(0, 12))
            .sorted()
            .collect(Collectors.joining(", "));
    return volumes.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "Removing "
                + leaving.name()
                + " leaves its unnamed data on the host: "
                + volumes
                + ".");
  }

  private static List<String> about(Replace replace, StackAssessment stack) {
    List<String> cautions = new ArrayList<>();
    String service = replace.service().name();
    Container old = replace.old();
    stack.findings().stream()
        .filter(finding ->
            finding.liftedBy() == Consent.MOUNT_CHANGE && service.equals(finding.service()))
        .forEach(finding ->
            cautions.add(
                service
                    + " will start without the data now in "
                    + finding.field()
                    + ". That data stays on the host."));
    for (Container other : stack.context().inventory().containers()) {
      if (other.running()
          && Namespaces.sharedField(other, old).isPresent()
          && (!stack.members().owns(other) || stack.members().isOrphan(other))) {
        cautions.add(
            "Replacing "
                + old.name()
                + " cuts off "
                + Owners.describe(other, stack.context().projects())
                + ", which shares its namespace. Recreate that one afterwards.");
      }
    }
    return cautions;
  }
}
