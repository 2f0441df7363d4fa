package dev.driftline.mode.compose.plan;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.BackupStore.Placement;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Image;
import dev.driftline.base.Hashes;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Slashes;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.backup.DataMount;
import dev.driftline.mode.compose.backup.DataPlaces;
import dev.driftline.mode.compose.check.Interrupted;
import dev.driftline.mode.compose.check.KeptVolumes;
import dev.driftline.mode.compose.check.PendingRestore;
import dev.driftline.mode.compose.check.ServiceAssessment;
import dev.driftline.mode.compose.check.StackAssessment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides where the parts of a backup go, for a restore that was asked for or one that was
 * interrupted.
 */
final class RestorePlanner {
  private final StackAssessment stack;
  private final PlanOptions options;
  private final DataPlaces places;
  private final List<Finding> obstacles = new ArrayList<>();
  private final List<String> cautions = new ArrayList<>();
  private final ComposeOperation.@Nullable Restore operation;

  RestorePlanner(StackAssessment stack, PlanOptions options) {
    this.stack = stack;
    this.options = options;
    this.places = new DataPlaces(stack.context().host());
    Optional<PendingRestore> pending = PendingRestore.of(stack.context());
    stack.members().interrupted().forEach(this::announceUndo);
    Backup backup = options.restored();
    operation =
        backup != null ? asked(backup, pending) : pending.flatMap(this::resumed).orElse(null);
  }

  ComposeOperation.@Nullable Restore operation() {
    return operation;
  }

  /** With one of these, nothing may change. */
  List<Finding> obstacles() {
    return obstacles;
  }

  List<String> cautions() {
    return cautions;
  }

  /** An interrupted replacement may have served for long before anyone syncs again. */
  private void announceUndo(Interrupted pair) {
    for (Backup backup :
        Backup.in(stack.context().inventory().volumes(), stack.context().project())) {
      backup.parts().stream()
          .filter(part ->
              part.undoes().equals(pair.replacement().id())
                  && !pair.replacement().status().equals("created"))
          .forEach(part ->
              cautions.add(
                  "%s%s goes back to backup %s, from before the interrupted sync. What was written since is backed up first."
                      .formatted(
                          pair.finishable() ? "If the replacement fails, " : "",
                          part.describe(),
                          backup.id())));
    }
  }

  private Optional<ComposeOperation.Restore> resumed(PendingRestore pending) {
    Optional<Backup> found =
        Backup.in(stack.context().inventory().volumes(), stack.context().project()).stream()
            .filter(backup -> backup.id().equals(pending.backup()))
            .findFirst();
    if (found.isEmpty()) {
      refuse(
          "A restore was interrupted, and its backup "
              + pending.backup()
              + " is gone. Restore another.");
    }
    return found.map(backup ->
        restore(
            backup,
            null,
            backup.parts().stream()
                .flatMap(part ->
                    Stream.ofNullable(pending.places().get(part.folder()))
                        .map(place -> new Placement(part, place)))
                .toList(),
            List.of(),
            true));
  }

  private ComposeOperation.Restore asked(Backup backup, Optional<PendingRestore> pending) {
    String fromHost = options.goal() instanceof Goal.Restored goal ? goal.fromHost() : null;
    List<Placement> placements = new ArrayList<>();
    List<Backup.Part> layers = new ArrayList<>();
    for (Backup.Part part :
        backup.contents().stream().filter(each -> options.names(each.service())).toList()) {
      if (stack.context().config().backup().skip().contains(part.target())) {
        // What is there now would be overwritten with no backup of its own.
        cautions.add(part.describe() + " is listed under backup.skip, so it is left as it is.");
      } else if (part.source() != null) {
        placeOf(part, backup, fromHost == null)
            .filter(places::isData)
            .ifPresentOrElse(
                place -> placements.add(new Placement(part, place)),
                () ->
                    cautions.add(
                        "The stack no longer writes to "
                            + part.describe()
                            + ", so that stays in the backup."));
      } else if (takesLayer(part, fromHost == null)) {
        layers.add(part);
      } else {
        cautions.add(
            "The own files of %s stay in the backup, as they only go into a new container of the image that wrote them. Export the backup to get at them."
                .formatted(part.service()));
      }
    }
    if (options.goal() instanceof Goal.Rollback) {
      refuseLaterUpgrades(backup, placements);
    }
    if (placements.isEmpty() && layers.isEmpty() && options.goal() instanceof Goal.Restored) {
      refuse(
          "Nothing in backup "
              + backup.id()
              + " has a place in the stack as it is now. Export it to get at its files.");
    }
    if (!stack.members().interrupted().isEmpty()
        || pending.stream()
            .flatMap(each -> each.places().values().stream())
            .anyMatch(
                place -> placements.stream().noneMatch(each -> places.same(each.into(), place)))) {
      refuse("An earlier change was interrupted. Sync first, which finishes or undoes it.");
    }
    placements.stream()
        .filter(each ->
            !each.into().volume()
                && Slashes.within(stack.context().workingDir(), each.into().name()))
        .forEach(each ->
            cautions.add(
                each.into().name() + " holds the stack's own files, which go back with the data."));
    if (options.goal() instanceof Goal.Restored) {
      placements.stream()
          .map(Placement::part)
          .filter(part -> !part.image().isEmpty())
          .forEach(part ->
              stack.members().of(part.service()).stream()
                  .filter(container -> !container.imageId().equals(part.image()))
                  .findFirst()
                  .ifPresent(container ->
                      cautions.add(
                          "%s runs another image than the %s that wrote this data. A rollback with data brings back both."
                              .formatted(part.service(), part.imageName()))));
    }
    return restore(backup, fromHost, placements, layers, false);
  }

  /** A later sync may have migrated other data, which would stay under an earlier image. */
  private void refuseLaterUpgrades(Backup backup, List<Placement> placements) {
    Backup.in(stack.context().inventory().volumes(), stack.context().project()).stream()
        .filter(later -> later.cause() == Backup.Cause.SYNC && later.at().isAfter(backup.at()))
        .flatMap(later -> later.contents().stream())
        .filter(part ->
            part.source() != null
                && placements.stream()
                    .noneMatch(
                        each -> places.same(each.into(), Objects.requireNonNull(part.source()))))
        .filter(part ->
            stack.service(part.service()).stream()
                .anyMatch(service ->
                    service.replicas().stream()
                        .anyMatch(replica ->
                            !stack
                                .context()
                                .host()
                                .names(service.service().image(), replica.container()))))
        .map(Backup.Part::describe)
        .distinct()
        .forEach(data ->
            refuse(
                "Backup %s lacks %s, which a later sync upgraded. Roll back with data one sync at a time, the latest first."
                    .formatted(backup.id(), data)));
  }

  private ComposeOperation.Restore restore(
      Backup backup,
      @Nullable String fromHost,
      List<Placement> placements,
      List<Backup.Part> layers,
      boolean resumed) {
    List<Container> declared = stack.members().declared();
    placements.forEach(placement ->
        places.writers(placement.into()).stream()
            .filter(writer -> !declared.contains(writer))
            .forEach(writer ->
                refuse(
                    "%s writes to %s too, and is none of this stack's services. Stop it first."
                        .formatted(writer.name(), placement.part().describe()))));
    List<Container> attached =
        declared.stream()
            .filter(container ->
                placements.stream()
                    .anyMatch(
                        placement -> places.reaches(container.mounts(), placement.into(), false)))
            .toList();
    return new ComposeOperation.Restore(backup, fromHost, placements, layers, attached, resumed);
  }

  /**
   * Where it came from, if the stack still writes there. Else what its service has at that target,
   * or will have.
   */
  private Optional<DataSource> placeOf(Backup.Part part, Backup backup, boolean sameHost) {
    DataSource source = Objects.requireNonNull(part.source());
    List<DataMount> mounts = new ArrayList<>();
    for (ServiceAssessment service : stack.services()) {
      service
          .replicas()
          .forEach(replica ->
              mounts.addAll(
                  options.includes(service.name())
                      ? DataMount.wanted(
                          stack, service.service(), replica.number(), replica.container())
                      : DataMount.of(replica.container())));
      service
          .absent()
          .forEach(
              number -> mounts.addAll(DataMount.wanted(stack, service.service(), number, null)));
    }
    boolean toBeMade =
        source.volume()
            && KeptVolumes.isAnonymous(source.name())
            && stack
                .service(part.service())
                .filter(service -> service.absent().contains(part.number()))
                .isPresent();
    return mounts.stream()
        .filter(mount ->
            (sameHost || (source.volume() && !KeptVolumes.isAnonymous(source.name())))
                && places.same(mount.source(), source))
        .findFirst()
        .or(() ->
            mounts.stream()
                .filter(mount ->
                    mount.service().equals(part.service())
                        && mount.number() == part.number()
                        && mount.target().equals(part.target()))
                .findFirst())
        .map(DataMount::source)
        .or(() ->
            Optional.of(
                    DataSource.volume(
                        Hashes.sha256(stack.context().project() + backup.id() + part.folder())))
                .filter(_ -> toBeMade));
  }

  /** Image stores give one image different IDs, so between hosts its name must do. */
  private boolean takesLayer(Backup.Part part, boolean sameHost) {
    return stack
        .service(part.service())
        .filter(service -> service.lifetime() != Lifetime.JOB)
        .filter(service ->
            sameHost
                ? stack
                    .context()
                    .host()
                    .image(service.service().image())
                    .map(Image::id)
                    .equals(Optional.of(part.image()))
                : ImageReference.same(service.service().image(), part.imageName()))
        .filter(service ->
            service.absent().contains(part.number())
                || service.replicas().stream()
                    .anyMatch(replica ->
                        replica.number() == part.number()
                            && (options.includes(service.name()) || !replica.needsReplacing())))
        .isPresent();
  }

  private void refuse(String why) {
    obstacles.add(Finding.drift(Kind.CHANGED, Remedy.MANUAL, why));
  }
}
