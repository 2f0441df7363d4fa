package dev.driftline.mode.compose.apply;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.BackupStore;
import dev.driftline.actual.backup.BackupStore.Placement;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Notes;
import dev.driftline.actual.state.Container;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.mode.compose.backup.DataMount;
import dev.driftline.mode.compose.backup.DataPlaces;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.check.KeptVolumes;
import dev.driftline.mode.compose.check.PendingRestore;
import dev.driftline.mode.compose.plan.ComposeOperation.Restore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts data back: a backup that the plan names, or what a failed change had before it. */
final class DataRestore {
  private final SyncTarget target;
  private final Notes notes;
  private final List<String> remarks = new CopyOnWriteArrayList<>();

  /** Data that is partly overwritten, on which nothing may start. */
  private final Set<DataSource> incomplete = ConcurrentHashMap.newKeySet();

  private List<DataSource> undoable = List.of();
  private volatile boolean leftChanged;
  private @Nullable Restore operation;
  private @Nullable Backup local;

  DataRestore(SyncTarget target) {
    this.target = target;
    this.notes = new Notes(target.engine(), target.stack().context().project());
  }

  void run(Restore restore, Lifecycle lifecycle, Step step, Journal journal) {
    Backup backup =
        restore.fromHost() == null ? restore.backup() : fetch(restore, restore.fromHost(), step);
    operation = restore;
    local = backup;
    Map<String, String> policies = new HashMap<>();
    restore
        .attached()
        .forEach(container -> policies.put(container.id(), Containers.restartOf(container)));
    PendingRestore.of(target.stack().context())
        .ifPresent(pending -> {
          policies.putAll(pending.restartPolicies());
          incomplete.addAll(pending.places().values());
        });
    restore.attached().stream()
        .sorted(target.startOrder().reversed())
        .forEach(container -> lifecycle.stop(container.id(), step, journal));
    if (restore.placements().isEmpty()) {
      return;
    }
    requireNoWriter(restore.placements());
    if (restore.resumed()) {
      saveLeftovers(restore.placements(), step);
    } else {
      target.backup().before(restore);
    }
    Backup overwritten = target.backup().made();
    if (overwritten != null && incomplete.isEmpty()) {
      List<Placement> back =
          overwritten.parts().stream()
              .map(part -> new Placement(part, Objects.requireNonNull(part.source())))
              .toList();
      undoable = back.stream().map(Placement::into).toList();
      journal.record(
          step,
          () -> {
            if (!journal.started().isEmpty()) {
              requireNoWriter(back);
              saveLeftovers(back, step);
            }
            overwriteNoted(overwritten, back, policies, step, () -> false);
            remarks.add(
                "The data is as it was before the restore"
                    + (restore.placements().stream()
                            .allMatch(each -> undoable.contains(each.into()))
                        ? "."
                        : ", as far as it was backed up."));
          });
    }
    restore.placements().forEach(this::provide);
    overwriteNoted(backup, restore.placements(), policies, step, step.listener()::cancelled);
  }

  /**
   * Gives a new container, before its first start, the files that the backup has of its replica.
   */
  void refill(Container container, Step step) {
    Backup backup = local;
    if (operation != null && backup != null) {
      operation
          .layerOf(container.service(), container.number())
          .ifPresent(part ->
              target
                  .backup()
                  .store()
                  .restoreLayer(
                      backup,
                      part,
                      container.id(),
                      SyncBackup.progress(
                          "putting its own files back",
                          part.bytes(),
                          step,
                          step.listener()::cancelled)));
    }
  }

  /**
   * Once {@code stop} has stopped a replacement, puts back what was copied for it. Any computer
   * can, as the host knows the parts.
   */
  void undo(Container old, String replacementId, Step step, Runnable stop) {
    // If the host is lost before it has said what to put back, the old container must not start.
    List<DataSource> doubtful =
        DataMount.of(old).stream().map(DataMount::source).filter(incomplete::add).toList();
    stop.run();
    boolean hooked =
        target.serviceOf(old).filter(service -> service.definition().has("pre_start")).isPresent();
    // If the old container has run since, what is there now is its own work.
    boolean due =
        target
            .containers()
            .find(replacementId)
            .filter(replacement ->
                (hooked || !replacement.status().equals("created"))
                    && !target
                        .containers()
                        .inspect(old.id())
                        .started()
                        .isAfter(replacement.created()))
            .isPresent();
    List<Backup> backups = due ? target.backup().store().list() : List.of();
    DataWriters writers =
        backups.isEmpty() ? new DataWriters(target, List.of()) : DataWriters.now(target);
    doubtful.forEach(incomplete::remove);
    for (Backup backup : backups) {
      List<Placement> back = new ArrayList<>();
      for (Backup.Part part :
          backup.parts().stream().filter(each -> each.undoes().equals(replacementId)).toList()) {
        DataSource source = Objects.requireNonNull(part.source());
        List<String> others = writers.of(List.of(source));
        if (others.isEmpty()) {
          back.add(new Placement(part, source));
        } else {
          leftChanged = true;
          remark(
              part.describe()
                  + " was not put back, as "
                  + String.join(" and ", others)
                  + " now writes there.",
              step);
        }
      }
      if (!back.isEmpty()) {
        back.forEach(placement -> incomplete.add(placement.into()));
        saveLeftovers(back, step);
        overwrite(backup, back, step, () -> false);
        remark(
            "The data in "
                + back.stream()
                    .map(placement -> placement.part().describe())
                    .collect(Collectors.joining(" and "))
                + " was put back.",
            step);
      }
    }
  }

  /** Throws if the container would start on data that is partly overwritten. */
  void requireWhole(Container container) {
    DataPlaces places = new DataPlaces(target.stack().context().host());
    if (incomplete.stream().anyMatch(source -> places.reaches(container.mounts(), source, false))) {
      throw new SyncFailure(
          Interrupted.ownName(container) + " stays stopped until its data is back");
    }
  }

  boolean isUnfinished() {
    return !incomplete.isEmpty()
        || PendingRestore.of(target.stack().context()).isPresent()
        || !target.stack().members().interrupted().isEmpty();
  }

  /** What the plan's restore overwrote, and a failure puts back. */
  List<DataSource> undoable() {
    return undoable;
  }

  /** Whether data that was to be put back could not be. */
  boolean leftChanged() {
    return leftChanged;
  }

  /** What became of the data, for the result of a sync that failed. */
  List<String> remarks() {
    return remarks;
  }

  private void remark(String sentence, Step step) {
    remarks.add(sentence);
    step.output(sentence);
  }

  private Backup fetch(Restore restore, String host, Step step) {
    BackupStore store = target.backup().store();
    Backup copy =
        store.begin(
            target.access().backupId() + "-copy",
            Backup.Cause.COPY,
            restore.backup().finishedJobs());
    return store.index(
        store
            .fetch(
                target.access().backupsOn().apply(host),
                restore.backup(),
                copy,
                SyncBackup.progress(
                    "fetching it from " + host,
                    restore.backup().bytes(),
                    step,
                    step.listener()::cancelled))
            .asFinished());
  }

  /**
   * A replica that has yet to be created gets its anonymous volumes as if an earlier container had
   * left them.
   */
  private void provide(Placement placement) {
    if (placement.into().volume()
        && KeptVolumes.isAnonymous(placement.into().name())
        && target.stack().context().inventory().volume(placement.into().name()).isEmpty()) {
      target
          .engine()
          .post(ApiPath.of("/volumes/create"), Json.object().put("Name", placement.into().name()));
      target.keepVolumes(
          placement.part().service(),
          placement.part().number(),
          Map.of(placement.part().target(), placement.into().name()));
    }
  }

  private void requireNoWriter(List<Placement> placements) {
    List<String> writers =
        DataWriters.now(target).of(placements.stream().map(Placement::into).toList());
    if (!writers.isEmpty()) {
      throw new SyncFailure(
          String.join(" and ", writers) + " still writes to that data, so it was not overwritten.");
    }
  }

  /** A release that failed may have taken real work before it did. */
  private synchronized void saveLeftovers(List<Placement> placements, Step step) {
    BackupStore store = target.backup().store();
    String id = target.access().backupId() + "-failed";
    try {
      Backup earlier =
          store.list().stream()
              .filter(backup -> backup.id().equals(id))
              .findFirst()
              .orElseGet(() -> store.begin(id, Backup.Cause.FAILURE, Set.of()));
      store.add(
          earlier,
          placements.stream()
              .map(each ->
                  new DataMount(
                          each.part().service(),
                          each.part().number(),
                          each.part().target(),
                          each.into())
                      .part(null, ""))
              .toList(),
          null,
          SyncBackup.progress("backing up what is there now", 0, step, () -> false));
      remarks.add("What the failed change left there is in backup " + id + ".");
    } catch (DriftlineException e) {
      String problem =
          "What the failed change left in "
              + placements.getFirst().part().describe()
              + " cannot be backed up: "
              + e.getMessage();
      if ((e instanceof EngineException lost && lost.status() == 0)
          || !step.listener()
              .confirmRevert(problem + " Overwrite it with the earlier data anyway?")) {
        throw new SyncFailure(problem);
      }
      remark(problem, step);
    }
  }

  /**
   * The note and the restart policies keep a kill or a reboot from leaving a service on half its
   * data unnoticed.
   */
  private void overwriteNoted(
      Backup backup,
      List<Placement> placements,
      Map<String, String> policies,
      Step step,
      BooleanSupplier cancelled) {
    Map<String, String> restarting = new HashMap<>(policies);
    restarting
        .entrySet()
        .removeIf(each ->
            each.getValue().equals("no") || target.containers().find(each.getKey()).isEmpty());
    notes.write(
        PendingRestore.SUBJECT,
        new PendingRestore(
                backup.id(),
                placements.stream()
                    .collect(Collectors.toMap(each -> each.part().folder(), Placement::into)),
                restarting)
            .toJson());
    restarting.keySet().forEach(id -> target.containers().setRestart(id, "no"));
    overwrite(backup, placements, step, cancelled);
    restarting.forEach(target.containers()::setRestart);
    notes.erase(PendingRestore.SUBJECT);
  }

  private void overwrite(
      Backup backup, List<Placement> placements, Step step, BooleanSupplier cancelled) {
    placements.forEach(placement -> incomplete.add(placement.into()));
    target
        .backup()
        .store()
        .restore(
            backup,
            placements,
            target.hostFiles(),
            SyncBackup.progress(
                "putting data back",
                placements.stream().mapToLong(each -> each.part().bytes()).sum(),
                step,
                cancelled));
    placements.forEach(placement -> incomplete.remove(placement.into()));
  }

  /** Whether the job had done its work on the data that is put back. */
  boolean hasRun(String job) {
    return operation != null && operation.backup().finishedJobs().contains(job);
  }
}
