package dev.driftline.plan;

import dev.driftline.check.Namespaces;
import dev.driftline.check.Owners;
import dev.driftline.check.ServiceAssessment;
import dev.driftline.check.StackAssessment;
import dev.driftline.check.VariableCheck;
import dev.driftline.live.Container;
import dev.driftline.live.LiveFile;
import dev.driftline.plan.ComposeOperation.OnReplica;
import dev.driftline.plan.ComposeOperation.Replace;
import dev.driftline.report.Consent;
import dev.driftline.report.Finding;
import dev.driftline.report.Kind;
import dev.driftline.report.Level;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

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
      } else if (operation instanceof ComposeOperation.Deliver deliver
          && mayCreateSecret(deliver, stack)) {
        cautions.add(
            "A secret file that is new at "
                + deliver.target()
                + " is readable by all users of the host, as the service may run as any. Restrict the folder above it.");
      }
    }
    for (Finding finding : stack.findings()) {
      boolean touched =
          finding.service() == null ? !changing.isEmpty() : changing.contains(finding.service());
      boolean warns =
          (finding.kind() == Kind.OWNERSHIP || finding.kind() == Kind.SOURCE)
              && finding.level() == Level.WARNING;
      if (touched && (VariableCheck.isFallback(finding) || warns)) {
        cautions.add(finding.message());
      }
    }
    return List.copyOf(cautions);
  }

  /** A file that is there keeps its mode. */
  private static boolean mayCreateSecret(ComposeOperation.Deliver deliver, StackAssessment stack) {
    Set<String> present =
        stack.services().stream()
            .flatMap(service -> service.replicas().stream())
            .flatMap(replica -> replica.files().stream())
            .filter(mounted -> mounted.found() instanceof LiveFile.Present)
            .map(mounted -> mounted.file().hostPath())
            .collect(Collectors.toSet());
    return deliver.files().stream()
        .anyMatch(file -> file.secret() && !present.contains(file.hostPath()));
  }

  /** Whether the container can write anywhere that outlives it. */
  public static boolean writesData(Container container) {
    return container
        .mounts()
        .valueStream()
        .anyMatch(
            mount -> mount.path("RW").asBoolean() && !mount.path("Type").asText().equals("tmpfs"));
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
    boolean sameImage =
        stack
            .context()
            .host()
            .image(replace.service().image())
            .filter(image -> image.id().equals(old.imageId()))
            .isPresent();
    boolean rebuilt =
        stack.service(service).filter(assessed -> assessed.staleBuild() != null).isPresent();
    boolean kept = stack.service(service).filter(ServiceAssessment::keepsImage).isPresent();
    if (!kept && (!sameImage || rebuilt || replace.onlyIfStale()) && writesData(old)) {
      cautions.add(
          "If "
              + service
              + " fails on a new image, going back to the old container does not undo what that image wrote to its volumes.");
    }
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
