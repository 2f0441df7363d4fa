package dev.driftline.mode.compose.plan;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.BackupStore.Placement;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Amounts;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.mode.compose.backup.DataMount;
import dev.driftline.mode.compose.backup.OwnFiles;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.check.ManagedFile;
import dev.driftline.mode.compose.translate.DesiredResource;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a sync of a compose stack can do. */
public sealed interface ComposeOperation extends Operation {

  @Override
  default Action action() {
    return switch (this) {
      case Sweep _, Recover _, RemoveNetwork _, Remove _ -> Action.REMOVE;
      case CreateResource _, Create _ -> Action.CREATE;
      case Pull _ -> Action.PULL;
      case Build _ -> Action.BUILD;
      case RecreateNetwork network -> network.exists ? Action.RECREATE : Action.CREATE;
      case Deliver deliver -> deliver.files.getFirst().removed() ? Action.REMOVE : Action.DELIVER;
      case BackUp _ -> Action.BACKUP;
      case Restore _ -> Action.RESTORE;
      case RunHook _ -> Action.RUN;
      case Replace _ -> Action.RECREATE;
      case Update _ -> Action.UPDATE;
      case Start start -> start.restart ? Action.RESTART : Action.START;
    };
  }

  @Override
  default String target() {
    return switch (this) {
      case Sweep sweep -> sweep.helper.name();
      case Recover(Interrupted pair, _, _) ->
          (pair.finishable() ? pair.old() : pair.replacement()).name();
      case Pull pull -> pull.image;
      case Build build -> build.service.image();
      case CreateResource create -> create.type.word() + " " + create.resource.name();
      case RecreateNetwork recreate -> "network " + recreate.network.name();
      case RemoveNetwork remove -> "network " + remove.network.name();
      case Deliver(List<ManagedFile> files, _, _, _, _) ->
          files.size() == 1 ? files.getFirst().hostPath() : files.getFirst().mountSource();
      case BackUp backUp -> backUp.target;
      case Restore restore -> "backup " + restore.backup.id();
      case RunHook hook -> "pre-deploy hook of " + hook.service.name();
      case Create create -> create.target;
      case Replace replace -> replace.old.name();
      case Update update -> update.container.name();
      case Start start -> start.container.name();
      case Remove remove -> remove.container.name();
    };
  }

  /** An operation on one replica of a declared service. */
  sealed interface OnReplica extends ComposeOperation {
    DesiredService service();

    int number();

    /** The stack's other containers that hold a name or a port that it needs. */
    List<Container> inTheWay();
  }

  /** Removes a helper container that an interrupted sync left. A hook may run to its end first. */
  record Sweep(Container helper) implements ComposeOperation, HaltOperation {
    @Override
    public String reason() {
      return "an interrupted sync left it" + (helper.running() ? "; it may finish first" : "");
    }
  }

  /** Finishes or undoes what an interrupted sync left. */
  record Recover(Interrupted pair, @Nullable DesiredService service, Lifetime lifetime)
      implements ComposeOperation {
    @Override
    public String reason() {
      return pair.finishable()
          ? "an interrupted sync had already replaced it"
          : "an interrupted sync left it; the old container comes back";
    }
  }

  /** {@code fallback} runs if the registry has no image that will do. */
  record Pull(String image, String platform, String reason, @Nullable Build fallback)
      implements ComposeOperation {}

  /** {@code pull} asks for fresh base images. */
  record Build(DesiredService service, boolean pull, String reason) implements ComposeOperation {}

  record CreateResource(ResourceReport.Type type, DesiredResource resource)
      implements ComposeOperation {
    @Override
    public String reason() {
      return "it does not exist";
    }
  }

  /**
   * Makes a network anew. It stops the attached containers, and later operations start them again.
   *
   * @param inTheWay the stack's other networks that hold its subnet, and so are removed first
   */
  record RecreateNetwork(
      DesiredResource network,
      boolean exists,
      List<Network> inTheWay,
      List<Container> attached,
      String reason)
      implements ComposeOperation {
    /** The names of all that it removes. */
    public Stream<String> removed() {
      return Stream.concat(Stream.of(network.name()), inTheWay.stream().map(Network::name));
    }
  }

  record RemoveNetwork(Network network, String reason) implements ComposeOperation, HaltOperation {}

  /**
   * Writes the files of one mount, where the host's copies differ and may be replaced; or removes
   * its orphans.
   *
   * @param services all that mount one of them
   * @param image any that the host has by then
   * @param closed the folder that is closed to the host's other users, if a file is secret
   */
  record Deliver(
      List<ManagedFile> files,
      Set<String> services,
      String image,
      @Nullable String closed,
      String reason)
      implements ComposeOperation {}

  /**
   * Backs up what the next operation puts at risk, at the moment which that one chooses. As the
   * last, it stands alone.
   *
   * @param undone the mounts that are put back if that is a replacement and fails
   * @param onlyForNewImage whether the mounts are copied only if the image turns out to change
   */
  record BackUp(
      String target,
      List<DataMount> mounts,
      Set<DataSource> undone,
      boolean onlyForNewImage,
      List<OwnFiles> layers,
      Backup foreseenBackup,
      String reason)
      implements ComposeOperation, HaltOperation {}

  /**
   * Puts a backup's data back. It stops the {@code attached} containers, and later operations start
   * them again.
   *
   * @param fromHost where the backup must first be fetched from
   * @param layers go into the new containers of their replicas
   * @param resumed whether an earlier run began it
   */
  record Restore(
      Backup backup,
      @Nullable String fromHost,
      List<Placement> placements,
      List<Backup.Part> layers,
      List<Container> attached,
      boolean resumed)
      implements ComposeOperation {
    @Override
    public String reason() {
      return Stream.concat(placements.stream().map(Placement::part), layers.stream())
              .map(part -> part.describe() + " (" + Amounts.roughBytes(part.bytes()) + ")")
              .collect(Collectors.joining(", "))
          + (fromHost == null ? "" : ", from " + fromHost)
          + (resumed ? "; an interrupted restore began it" : "");
    }

    public Optional<Backup.Part> layerOf(String service, int number) {
      return layers.stream()
          .filter(part -> part.service().equals(service) && part.number() == number)
          .findFirst();
    }
  }

  /**
   * Runs {@code x-pre_deploy} with what replica {@code number} would get in place of {@code old}.
   */
  record RunHook(DesiredService service, int number, @Nullable Container old, boolean onlyIfStale)
      implements ComposeOperation {
    @Override
    public String reason() {
      return onlyIfStale
          ? "only if the image changes"
          : "it must pass before " + service.name() + " gets a new container";
    }
  }

  record Create(
      DesiredService service, int number, String target, List<Container> inTheWay, String reason)
      implements OnReplica {}

  /** With {@code onlyIfStale}, it runs only if its image or a parent has changed by then. */
  record Replace(
      DesiredService service,
      int number,
      Container old,
      boolean onlyIfStale,
      boolean startFirst,
      List<Container> inTheWay,
      String reason)
      implements OnReplica {}

  record Update(DesiredService service, Container container, String reason)
      implements ComposeOperation {}

  /**
   * Starts a container, or restarts it.
   *
   * @param onlyAfter when not empty, it runs only if the sync has started one of these services
   */
  record Start(
      DesiredService service,
      int number,
      Container container,
      boolean restart,
      Set<String> onlyAfter,
      List<Container> inTheWay,
      String reason)
      implements OnReplica {}

  /** Its volumes stay. {@code service} is null for an orphan. */
  record Remove(@Nullable DesiredService service, Container container, String reason)
      implements ComposeOperation {}
}
