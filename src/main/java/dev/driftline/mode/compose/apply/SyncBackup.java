package dev.driftline.mode.compose.apply;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.BackupStore;
import dev.driftline.actual.backup.DataProbe;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.backup.KeptImages;
import dev.driftline.actual.backup.Layer;
import dev.driftline.actual.backup.LiveDataProbe;
import dev.driftline.actual.backup.Progress;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Amounts;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Log;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.mode.compose.backup.DataMount;
import dev.driftline.mode.compose.backup.DataSizes;
import dev.driftline.mode.compose.backup.OwnFiles;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.plan.ComposeOperation.BackUp;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one backup of a run, which grows by each of the plan's {@link BackUp} steps. */
final class SyncBackup {
  private final SyncTarget target;
  private final PlanOptions options;
  private final String id;
  private final BackupStore store;
  private final KeptImages images;
  private final DataProbe probe;

  /** By the operation that each serves. */
  private final IdentityHashMap<Operation, Planned> planned = new IdentityHashMap<>();

  private final Set<Planned> begun = ConcurrentHashMap.newKeySet();
  private final Set<Planned> ended = ConcurrentHashMap.newKeySet();
  private final Set<String> tagged = ConcurrentHashMap.newKeySet();
  private final Set<String> lookedAt = ConcurrentHashMap.newKeySet();
  private final AtomicInteger folders = new AtomicInteger();
  private volatile @Nullable Backup backup;

  private record Planned(BackUp operation, Step step) {}

  SyncBackup(SyncTarget target, Plan plan, SyncListener listener) {
    this.target = target;
    this.options = plan.options();
    this.id = target.access().backupId();
    this.store = new BackupStore(target.engine(), target.stack().context().project());
    this.images = new KeptImages(target.engine(), target.stack().context().project());
    this.probe = new LiveDataProbe(target.engine(), target.hostFiles(), false);
    List<Operation> operations = plan.operations();
    for (int at = 0; at < operations.size(); at++) {
      if (operations.get(at) instanceof BackUp operation) {
        planned.put(
            operations.get(Math.min(at + 1, operations.size() - 1)),
            new Planned(operation, new Step(at, listener)));
      }
    }
  }

  BackupStore store() {
    return store;
  }

  /** Null until it has a part. */
  @Nullable Backup made() {
    return backup;
  }

  /**
   * Before a pull or a build moves its tag, which on the containerd store would be the end of it.
   */
  void keepImageOf(Container container) {
    String image = target.stack().context().host().imageIdOf(container);
    if (tagged.add(image)) {
      images.keep(image);
    }
  }

  /** Copies the mounts that the operation is about to put at risk. */
  void before(Operation subject) {
    before(subject, null, null);
  }

  /**
   * For a replacement, once {@code old} has stopped. Returns the mounts that its failure puts back.
   */
  List<DataSource> before(
      Operation subject, @Nullable Container old, @Nullable Container replacement) {
    Planned task = planned.get(subject);
    if (task == null
        || (task.operation.onlyForNewImage()
            && old != null
            && replacement != null
            && old.runsSameImageAs(replacement))) {
      return List.of();
    }
    List<Backup.Part> parts = new ArrayList<>();
    boolean alone = subject instanceof BackUp;
    if (task.operation.mounts().isEmpty() && !alone) {
      return List.of();
    }
    DataWriters writers = DataWriters.now(target);
    for (DataMount mount : task.operation.mounts()) {
      boolean undone =
          replacement != null
              && task.operation.undone().contains(mount.source())
              && writers.of(List.of(mount.source())).isEmpty();
      if (undone
          || backup == null
          || backup.parts().stream().noneMatch(part -> mount.source().equals(part.source()))) {
        Container writer =
            target.stack().members().of(mount.service()).stream().findFirst().orElse(null);
        parts.add(mount.part(writer, undone ? Objects.requireNonNull(replacement).id() : ""));
      }
    }
    List<Container> layers =
        task.operation.layers().stream().filter(_ -> alone).map(OwnFiles::container).toList();
    reporting(
        task,
        () ->
            writers.whileStill(
                parts.stream().map(part -> Objects.requireNonNull(part.source())).toList(),
                layers.stream().map(Container::id).toList(),
                task.step,
                () -> {
                  add(parts, null, task.operation.foreseenBackup().bytes(), task.step);
                  layers.forEach(container -> addLayer(container, task.step));
                }));
    if (alone || task.operation.layers().isEmpty()) {
      finish(task);
    } else if (!parts.isEmpty()) {
      task.step.doing("its own files follow");
    }
    return parts.stream()
        .filter(part -> !part.undoes().isEmpty())
        .map(part -> Objects.requireNonNull(part.source()))
        .toList();
  }

  /** Whether planned or not, as a container may write its files only when it stops. */
  void beforeRemoving(Container stopped, Step step) {
    if (!lookedAt.add(stopped.id())) {
      return;
    }
    Planned task =
        planned.values().stream()
            .filter(each ->
                each.operation.layers().stream()
                    .anyMatch(own -> own.container().id().equals(stopped.id())))
            .findFirst()
            .orElse(null);
    if (task == null) {
      addLayer(stopped, step);
    } else {
      reporting(task, () -> addLayer(stopped, task.step));
      finish(task);
    }
  }

  /**
   * Reports the steps that never came to their end, and lets a finished backup displace an older
   * one.
   */
  void end(boolean succeeded) {
    planned.values().stream()
        .filter(ended::add)
        .forEach(task ->
            task.step.report(
                begun.contains(task) ? StepState.DONE : StepState.SKIPPED,
                begun.contains(task) || !succeeded ? "" : "not needed"));

    if (succeeded && backup != null) {
      backup = store.index(backup.asFinished());
    }
    // An interrupted change may yet need any of them.
    if ((begun.isEmpty() && tagged.isEmpty()) || (!succeeded && target.restore().isUnfinished())) {
      return;
    }
    Stream<String> inBackups =
        store.tidy().stream().flatMap(kept -> kept.parts().stream()).map(Backup.Part::image);
    if (succeeded && !options.goal().onlyData()) {
      Set<String> needed = Stream.concat(inBackups, tagged.stream()).collect(Collectors.toSet());
      target.stack().services().stream()
          .flatMap(service -> target.of(service.name()).stream())
          .findFirst()
          .ifPresent(present -> images.keepOnly(needed, present.imageId()));
    }
  }

  /** As {@link #end}, where the host may be out of reach. */
  void endAfterFailure() {
    try {
      end(false);
    } catch (DriftlineException e) {
      Log.debug("the backups were not tidied: {}", e);
    }
  }

  private void addLayer(Container container, Step step) {
    Container now = target.containers().find(container.id()).orElse(null);
    try {
      OwnFiles own = now == null ? null : OwnFiles.of(now, target.stack().context(), probe);
      if (own == null || own.isEmpty()) {
        return;
      }
      Optional<Layer> foreseen =
          planned.values().stream()
              .flatMap(task -> task.operation.layers().stream())
              .map(OwnFiles::layer)
              .filter(layer -> layer.containerId().equals(container.id()))
              .findFirst();
      Layer layer =
          own.layer().folder() == null
              ? own.layer().lyingIn(foreseen.map(Layer::folder).orElse(null))
              : own.layer();
      if (foreseen.isEmpty() && options.has(Flag.ACCEPT_NO_BACKUP)) {
        DataSizes sizes = new DataSizes(target.stack().context(), probe);
        sizes.learn(List.of(), List.of(own.container()));
        if (sizes.obstacle(container.id(), 0).isPresent()) {
          return;
        }
      }
      add(List.of(new OwnFiles(container, layer).part()), layer, 0, step);
      if (foreseen.isEmpty()) {
        step.output(
            "Backed up what "
                + Interrupted.ownName(container)
                + " wrote outside its mounts: "
                + layer.describe());
      }
    } catch (DriftlineException e) {
      String message =
          "What "
              + Interrupted.ownName(container)
              + " wrote outside its mounts could not be backed up. "
              + e.getMessage();
      if (!options.has(Flag.ACCEPT_NO_BACKUP)) {
        throw new SyncFailure(
            message + " It stays until a sync can back that up, or is told to go on without.");
      }
      step.output(message);
    }
  }

  private void add(List<Backup.Part> parts, @Nullable Layer layer, long expected, Step step) {
    if (parts.isEmpty()) {
      return;
    }
    Backup before =
        backup != null ? backup : store.begin(id, cause(), target.stack().finishedJobs());
    target.stack().members().declared().stream()
        .filter(
            container -> parts.stream().anyMatch(part -> part.image().equals(container.imageId())))
        .forEach(this::keepImageOf);
    List<Backup.Part> copied =
        store.copy(
            before,
            folders.getAndAdd(parts.size()),
            parts,
            layer,
            progress("copying", expected, step, step.listener()::cancelled));
    synchronized (this) {
      backup = store.index(Objects.requireNonNullElse(backup, before).with(copied));
    }
    if (store.keepsLess()) {
      step.output(
          "The host has no GNU cp and tar, so extended attributes and the holes of sparse files were not kept.");
    }
  }

  static Progress progress(String verb, long expected, Step step, BooleanSupplier cancelled) {
    step.doing(verb);
    return new Progress(
        bytes ->
            step.doing(
                verb
                    + ", "
                    + Amounts.roughBytes(bytes)
                    + (bytes > expected ? "" : " of " + Amounts.roughBytes(expected))),
        cancelled);
  }

  private void reporting(Planned task, Runnable copy) {
    begun.add(task);
    try {
      copy.run();
    } catch (DriftlineException e) {
      ended.add(task);
      task.step.report(StepState.FAILED, e.getMessage());
      task.step.checkCancelled();
      throw e instanceof SyncFailure
          ? e
          : new SyncFailure(
              "The backup of " + task.operation.target() + " failed. " + e.getMessage());
    }
  }

  private void finish(Planned task) {
    ended.add(task);
    task.step.report(StepState.DONE, backup == null ? "" : "in backup " + id);
  }

  private Backup.Cause cause() {
    return options.restored() != null
        ? Backup.Cause.RESTORE
        : (options.goal() instanceof Goal.BackedUp ? Backup.Cause.MANUAL : Backup.Cause.SYNC);
  }
}
