package dev.driftline.mode.compose.plan;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.check.KeptVolumes;
import dev.driftline.mode.compose.check.MountedFile;
import dev.driftline.mode.compose.check.Namespaces;
import dev.driftline.mode.compose.check.Replica;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import dev.driftline.mode.compose.plan.ComposeOperation.Create;
import dev.driftline.mode.compose.plan.ComposeOperation.Replace;
import dev.driftline.mode.compose.plan.ComposeOperation.Start;
import dev.driftline.mode.compose.plan.ComposeOperation.Update;
import dev.driftline.mode.compose.translate.Dependency;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides what happens to each replica, service by service in dependency order. */
final class ReplicaPlanner {
  private final StackAssessment stack;
  private final PlanOptions options;
  private final Set<String> needed;
  private final Set<String> cycledNetworks;
  private final Set<String> fetchedImages;
  private final Set<String> deliveredFiles;
  private final ComposeOperation.@Nullable Restore restore;

  /** Services that will, or may, have a new container; and those that will be started. */
  private final Set<String> renewed = new HashSet<>();

  private final Set<String> maybeRenewed = new HashSet<>();
  private final Set<String> started = new HashSet<>();

  /** {@code fetchedImages} are those that the plan pulls or builds, in canonical form. */
  ReplicaPlanner(
      StackAssessment stack,
      PlanOptions options,
      Set<String> cycledNetworks,
      Set<String> fetchedImages,
      Set<String> deliveredFiles,
      ComposeOperation.@Nullable Restore restore) {
    this.restore = restore;
    this.stack = stack;
    this.options = options;
    this.needed = withDependencies(stack, options);
    this.cycledNetworks = cycledNetworks;
    this.fetchedImages = fetchedImages;
    this.deliveredFiles = deliveredFiles;
  }

  /** A blocked service gets no more than its in-place updates. */
  List<ComposeOperation> plan(ServiceAssessment service, boolean blocked) {
    List<ComposeOperation> operations = new ArrayList<>();
    for (Replica replica : service.replicas()) {
      List<String> reasons = blocked ? List.of() : reasonsToReplace(service, replica);
      if (hasRunOnBackup(service)
          && !blocked
          && (!reasons.isEmpty() || conditionToReplace(service).isPresent())) {
        operations.add(
            new ComposeOperation.Remove(
                service.service(),
                replica.container(),
                "the job had run on the restored data, and does not run again"));
        continue;
      }
      if (!reasons.isEmpty()) {
        // A new container also loses what was changed in place.
        operations.add(
            replace(
                service,
                replica,
                false,
                Stream.concat(reasons.stream(), replica.needing(Remedy.UPDATE).stream())
                    .collect(Collectors.joining(", "))));
        continue;
      }
      List<String> updates = replica.needing(Remedy.UPDATE);
      if (options.includes(service.name()) && !updates.isEmpty()) {
        operations.add(
            new Update(
                service.service(), replica.container(), String.join(", ", updates) + ", in place"));
      }
      if (!blocked) {

        conditionToReplace(service)
            .ifPresent(condition -> operations.add(replace(service, replica, true, condition)));
        // Second, so that a container about to be replaced is not started first.
        start(service, replica).ifPresent(operations::add);
      }
    }
    if (!blocked && needed.contains(service.name())) {
      for (int number : toCreate(service)) {
        String reason =
            (service.replicas().isEmpty() ? "it has no container" : "a replica is missing")
                + (KeptVolumes.notedFor(stack.context(), service.name(), number).isEmpty()
                    ? ""
                    : "; it gets its earlier anonymous volumes back");
        String name = service.service().requests().create(number, stack.members()).name();
        operations.add(
            new Create(service.service(), number, name, inTheWay(service, false), reason));
      }
    }
    operations.forEach(operation -> remember(service.name(), operation));
    return operations;
  }

  /**
   * A job that has done its work on the data, whether that is live or restored, runs again only on
   * request.
   */
  private List<Integer> toCreate(ServiceAssessment service) {
    if (service.finishedAndGone() && options.redeploy() && options.includes(service.name())) {
      return IntStream.rangeClosed(1, service.service().replicas()).boxed().toList();
    }
    return hasRunOnBackup(service) ? List.of() : service.absent();
  }

  private boolean hasRunOnBackup(ServiceAssessment service) {
    return restore != null
        && restore.backup().finishedJobs().contains(service.name())
        && stack.services().stream()
            .noneMatch(other -> other.service().parents().contains(service.name()));
  }

  private void remember(String service, ComposeOperation operation) {
    if (operation instanceof Replace replace) {
      (replace.onlyIfStale() ? maybeRenewed : renewed).add(service);
    } else if (operation instanceof Create create
        && (create.number() == 1 || stack.members().of(service).isEmpty())) {
      renewed.add(service);
    } else if (operation instanceof Start) {
      started.add(service);
    }
  }

  private List<String> reasonsToReplace(ServiceAssessment service, Replica replica) {
    List<String> reasons = new ArrayList<>();
    if (options.includes(service.name())) {
      reasons.addAll(replica.needing(Remedy.RECREATE));
      reasons.addAll(replica.needing(Remedy.MANUAL));
      if (service.staleBuild() != null) {
        reasons.add("build");
      }
      if (options.redeploy()) {
        reasons.add("redeploy");
      }
    }
    if (restore != null && restore.layerOf(service.name(), replica.number()).isPresent()) {
      reasons.add("it gets its own files back");
    }
    delivered(replica)
        .filter(mounted -> mounted.field().remedy() == Remedy.RECREATE)
        .forEach(mounted -> reasons.add(mounted.field().field()));
    among(service.service().parents(), renewed).forEach(parent -> reasons.add("follows " + parent));
    if (reasons.isEmpty()
        && replica.down()
        && needed.contains(service.name())
        && lostANetwork(replica.container())) {
      reasons.add("its network was removed");
    }
    // The engine forgets the address of a stopped container that joins a network.
    if (reasons.isEmpty()
        && cycledNetworks.stream()
            .anyMatch(network ->
                replica.container().endpoints().has(network)
                    && service
                        .service()
                        .requests()
                        .create(replica.number(), stack.members())
                        .choosesMacOn(network))) {
      reasons.add("its network is re-created, and it has a mac_address");
    }
    return reasons;
  }

  /** A stopped container remembers its networks by ID, and cannot start once one is gone. */
  private boolean lostANetwork(Container container) {
    return container
            .endpoints()
            .valueStream()
            .map(endpoint -> Json.text(endpoint.path("NetworkID")))
            .anyMatch(id -> !id.isEmpty() && stack.context().inventory().network(id).isEmpty())
        && stack
            .context()
            .desired()
            .service(container.service())
            .filter(service -> !service.networks().isEmpty())
            .isPresent();
  }

  private Stream<MountedFile> delivered(Replica replica) {
    return replica.files().stream()
        .filter(mounted -> deliveredFiles.contains(mounted.file().hostPath()));
  }

  private Optional<String> conditionToReplace(ServiceAssessment service) {
    if (options.includes(service.name())
        && fetchedImages.contains(ImagePlanner.key(service.service().image()))) {
      return Optional.of("only if the image changes");
    }
    return among(service.service().parents(), maybeRenewed).stream()
        .findFirst()
        .map(parent -> "only if " + parent + " is recreated");
  }

  private Optional<Start> start(ServiceAssessment service, Replica replica) {
    Container container = replica.container();
    if (replica.down()) {
      boolean wanted = needed.contains(service.name()) && !hasRunOnBackup(service);
      return wanted
          ? Optional.of(start(service, replica, Set.of(), "it is not running"))
          : Optional.empty();
    }
    if (!container.running()) {
      return Optional.empty();
    }
    if (restore != null && restore.attached().contains(container)) {
      return Optional.of(start(service, replica, Set.of(), "its data is put back"));
    }
    if (cycledNetworks.stream().anyMatch(container.endpoints()::has)) {
      return Optional.of(start(service, replica, Set.of(), "its network is re-created"));
    }
    Optional<MountedFile> renewedFile = delivered(replica).findFirst();
    if (renewedFile.isPresent()) {
      return Optional.of(
          start(service, replica, Set.of(), "it mounts " + renewedFile.get().file().path()));
    }
    if (replica.staleMount().isPresent() && options.includes(service.name())) {
      return Optional.of(
          start(service, replica, Set.of(), String.valueOf(replica.staleMount().get().note())));
    }
    if (replica.restartDue() && options.includes(service.name())) {
      return Optional.of(
          start(service, replica, Set.of(), "an earlier sync had yet to restart it"));
    }
    if (replica.cutOff() != null && options.includes(service.name())) {
      return Optional.of(start(service, replica, Set.of(), replica.cutOff()));
    }
    Set<String> causes = new TreeSet<>();
    for (String parent : among(service.service().parents(), started)) {
      if (stack.members().of(parent).stream()
          .anyMatch(owner -> Namespaces.sharedField(container, owner).isPresent())) {
        causes.add(parent);
      }
    }
    List<String> watched =
        service.service().dependencies().stream()
            .filter(Dependency::restart)
            .map(Dependency::service)
            .toList();
    Stream.of(renewed, maybeRenewed).forEach(changed -> causes.addAll(among(watched, changed)));
    // A follower is replaced, not restarted, along with its parent.
    causes.removeIf(
        cause -> service.service().parents().contains(cause) && !started.contains(cause));
    if (causes.isEmpty()) {
      return Optional.empty();
    }
    boolean certain =
        causes.stream().anyMatch(cause -> renewed.contains(cause) || started.contains(cause));
    String names = String.join(", ", causes);
    return Optional.of(
        start(
            service,
            replica,
            causes,
            certain ? "follows " + names : "only if " + names + " is recreated"));
  }

  private Start start(
      ServiceAssessment service, Replica replica, Set<String> onlyAfter, String reason) {
    return new Start(
        service.service(),
        replica.number(),
        replica.container(),
        !replica.down() || replica.restartDue(),
        onlyAfter,
        inTheWay(service, true),
        reason);
  }

  private Replace replace(
      ServiceAssessment service, Replica replica, boolean onlyIfStale, String reason) {
    List<Container> inTheWay = inTheWay(service, false);
    Container old = replica.container();
    boolean wanted =
        UpdatePolicy.of(service.service()).startFirst() && old.status().equals("running");
    Optional<String> clash =
        !wanted
            ? Optional.empty()
            : UpdatePolicy.clash(service, replica, stack)
                .or(() ->
                    Optional.of("another container is in its way").filter(_ -> !inTheWay.isEmpty()))
                .or(() ->
                    Optional.of("an earlier step stops it")
                        .filter(_ ->
                            cycledNetworks.stream().anyMatch(old.endpoints()::has)
                                || (restore != null && restore.attached().contains(old))));
    return new Replace(
        service.service(),
        replica.number(),
        old,
        onlyIfStale,
        wanted && clash.isEmpty(),
        inTheWay,
        reason
            + (wanted
                ? clash
                    .map(why -> "; the old one stops first, as " + why)
                    .orElse("; the new one starts first")
                : ""));
  }

  private List<Container> inTheWay(ServiceAssessment service, boolean onlyStarting) {
    return stack.obstacles().stream()
        .filter(obstacle ->
            obstacle.service().equals(service.name()) && (obstacle.stopsStart() || !onlyStarting))
        .flatMap(obstacle -> Stream.ofNullable(obstacle.holder()))
        .distinct()
        .toList();
  }

  private static List<String> among(Collection<String> services, Set<String> chosen) {
    return services.stream().filter(chosen::contains).sorted().toList();
  }

  /**
   * What was asked for, and what it depends on: the latter is created or started, not corrected.
   */
  private static Set<String> withDependencies(StackAssessment stack, PlanOptions options) {
    Set<String> needed = new HashSet<>();
    for (ServiceAssessment service : stack.services().reversed()) {
      if (options.names(service.name()) || needed.contains(service.name())) {
        needed.add(service.name());
        service.service().dependencies().forEach(dependency -> needed.add(dependency.service()));
      }
    }
    return needed;
  }
}
