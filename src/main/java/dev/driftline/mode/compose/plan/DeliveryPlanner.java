package dev.driftline.mode.compose.plan;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Slashes;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.mode.compose.check.ManagedFile;
import dev.driftline.mode.compose.check.MountedFile;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation.Deliver;
import dev.driftline.mode.compose.plan.ComposeOperation.OnReplica;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which mounted files a sync delivers. */
final class DeliveryPlanner {
  private final StackAssessment stack;
  private final PlanOptions options;
  private final List<ManagedFile> held;
  private final Set<String> compared = new HashSet<>();
  private final Set<String> outdated = new HashSet<>();

  /**
   * A file stays as it is while a service that mounts it is {@code blocked}, and could not follow.
   */
  DeliveryPlanner(StackAssessment stack, PlanOptions options, Set<String> blocked) {
    this.stack = stack;
    this.options = options;
    this.held = stack.context().managedFiles().files();
    for (ServiceAssessment service : stack.services()) {
      for (MountedFile mounted :
          service.replicas().stream().flatMap(replica -> replica.files().stream()).toList()) {
        if (mounted.field().verdict() != FieldComparison.Verdict.NOT_COMPARED) {
          compared.add(mounted.file().hostPath());
        }
        if (mounted.deliverable()
            && options.includes(service.name())
            && (options.prune() || !mounted.file().removed())) {
          outdated.add(mounted.file().hostPath());
        }
      }
    }
    held.stream()
        .filter(file -> blocked.contains(file.service()))
        .map(ManagedFile::hostPath)
        .forEach(outdated::remove);
  }

  /** The host paths that are known to differ and will be delivered. */
  Set<String> outdated() {
    return outdated;
  }

  List<Finding> leftAlone() {
    List<Finding> left = new ArrayList<>();
    for (ServiceAssessment service : stack.services()) {
      service.replicas().stream()
          .flatMap(replica -> replica.files().stream())
          .filter(mounted ->
              options.includes(service.name())
                  && mounted.field().differs()
                  && !outdated.contains(mounted.file().hostPath()))
          .flatMap(mounted -> mounted.finding().stream())
          .forEach(finding -> left.add(finding.forService(service.name())));
    }
    return left;
  }

  /**
   * One for each mount. A file that no container could show is looked at before one starts with it.
   */
  List<Deliver> plan(List<ComposeOperation> replicas) {
    Set<String> starting =
        replicas.stream()
            .filter(OnReplica.class::isInstance)
            .map(step -> ((OnReplica) step).service().name())
            .collect(Collectors.toSet());
    Set<String> seen = new HashSet<>();
    Map<List<?>, List<ManagedFile>> byMount = new LinkedHashMap<>();
    for (ManagedFile file : held) {
      boolean unseen =
          !file.removed()
              && starting.contains(file.service())
              && !compared.contains(file.hostPath())
              && file.access() != ManagedFile.Access.CHECKOUT;
      boolean due =
          outdated.contains(file.hostPath()) && file.access() != ManagedFile.Access.IGNORED;
      if ((due || unseen) && seen.add(file.hostPath())) {
        byMount
            .computeIfAbsent(List.of(file.mountSource(), file.removed()), _ -> new ArrayList<>())
            .add(file);
      }
    }
    return byMount.values().stream().map(this::deliver).toList();
  }

  private Deliver deliver(List<ManagedFile> files) {
    Set<String> paths = files.stream().map(ManagedFile::hostPath).collect(Collectors.toSet());
    Set<String> services =
        held.stream()
            .filter(file -> paths.contains(file.hostPath()))
            .map(ManagedFile::service)
            .collect(Collectors.toSet());
    String service = files.getFirst().service();
    String image =
        stack.members().of(service).stream()
            .map(Container::imageId)
            .filter(id -> stack.context().host().image(id).isPresent())
            .findFirst()
            .orElse(stack.service(service).orElseThrow().service().image());
    boolean one = files.size() == 1;
    String reason =
        outdated.containsAll(paths)
            ? (one ? "it differs" : files.size() + " files differ") + " from the source"
            : (one ? "unless the host has it" : files.size() + " files, unless the host has them");
    if (files.getFirst().removed()) {
      return new Deliver(
          files,
          services,
          image,
          null,
          "the source no longer has "
              + (one
                  ? "it"
                  : files.stream()
                      .map(file -> file.hostPath().substring(file.mountSource().length() + 1))
                      .collect(Collectors.joining(", "))));
    }
    String closed =
        files.stream().anyMatch(stack.context().managedFiles().holdsSecret())
            ? folderToClose(files.getFirst().mountSource())
            : null;
    return new Deliver(
        files,
        services,
        image,
        closed,
        closed == null ? reason : reason + "; " + closed + " is closed to other users");
  }

  /**
   * The nearest folder above the mount that no service sees, as the engine mounts through a closed
   * one. Null if that would not be the stack's own folder, or one in it.
   */
  private @Nullable String folderToClose(String mount) {
    String top = stack.context().workingDir();
    // A folder such as /srv or /opt is shared with others.
    for (String folder = Slashes.parent(mount);
        Slashes.within(folder, top) && folder.lastIndexOf('/') > 0;
        folder = Slashes.parent(folder)) {
      String candidate = folder;
      if (stack.context().managedFiles().binds().stream()
          .noneMatch(bind ->
              Slashes.within(candidate, bind.source()) && Slashes.within(bind.source(), top))) {
        return folder;
      }
    }
    return null;
  }
}
