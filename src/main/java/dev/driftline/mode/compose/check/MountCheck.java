package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.BindMount;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.Ignores;
import dev.driftline.base.Shown;
import dev.driftline.base.Slashes;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells whether a service runs on the host's present files, and whether it could start on them. */
public record MountCheck(StackContext context) {

  /** Written all the time by the host, and read afresh by whoever mounts them. */
  private static final Pattern LIVE =
      Pattern.compile(
          "/var/log/.*|/var/lib/docker/.*|.*\\.log|/etc/(hosts|resolv\\.conf|passwd|group|mtab)");

  /** A row for each mount that is behind the host, or of which that cannot be told. */
  List<FieldComparison> of(
      Container container, List<FieldComparison> fields, List<MountedFile> files) {
    List<DeclaredBind> binds = context.managedFiles().bindsOf(container.service());
    if (binds.isEmpty() || !container.running()) {
      return List.of();
    }
    List<FieldComparison> rows = new ArrayList<>();
    for (DeclaredBind bind : binds) {
      boolean asDeclared = MountedFile.isMounted(container, fields, bind.field(), bind.source());
      // A file that differs from the source has a finding of its own.
      Set<String> differing =
          files.stream()
              .filter(file ->
                  file.field().verdict() != FieldComparison.Verdict.MATCHES
                      && file.field().verdict() != FieldComparison.Verdict.NOT_COMPARED)
              .map(file -> file.file().hostPath())
              .collect(Collectors.toSet());
      if (asDeclared && !differing.contains(bind.source())) {
        live(container, bind)
            .flatMap(mount -> row(container, bind, mount, differing))
            .map(row -> excused(bind, row))
            .ifPresent(rows::add);
      }
    }
    return rows;
  }

  /** The paths that the host lacks, where the engine would put an empty folder. */
  public List<Obstacle> absent(ServiceAssessment service) {
    List<Obstacle> obstacles = new ArrayList<>();
    for (DeclaredBind bind : context.managedFiles().bindsOf(service.name())) {
      if (context.host().disk().path(bind.source()).type() != HostFile.Type.ABSENT
          || isDelivered(bind)) {
        continue;
      }
      boolean wasThere =
          service.replicas().stream()
              .map(Replica::container)
              .filter(container -> !container.status().equals("created"))
              .anyMatch(container ->
                  live(container, bind)
                      .filter(mount -> mount.source().equals(bind.source()))
                      .isPresent());
      String lacks =
          "The host lacks "
              + bind.source()
              + ", so "
              + service.name()
              + " would start with an empty folder at "
              + bind.target()
              + ". ";
      boolean needed =
          bind.inSource() == HostFile.Type.FILE || (bind.readOnly() && !bind.written());
      String advice =
          bind.inSource() == HostFile.Type.ABSENT
              ? "Put it there or into the source, or remove the mount."
              : "To have a sync deliver it, name it under the stack's mounted_files, with a remote_dir outside your own folders.";
      if (needed || wasThere) {
        String message =
            lacks
                + (needed
                    ? advice
                    : "If its data was moved, or its disk is not mounted, put that right first.");
        Finding finding =
            Finding.drift(Kind.MISSING, Remedy.MANUAL, message)
                .until(needed ? null : Consent.MOUNT_CHANGE)
                .forService(service.name())
                .onField(bind.field(), null, null)
                .at(bind.origin());
        obstacles.add(new Obstacle(service.name(), finding, true, null));
      }
    }
    return obstacles;
  }

  private boolean isDelivered(DeclaredBind bind) {
    return context.managedFiles().files().stream()
        .anyMatch(file ->
            !file.removed()
                && file.access() != ManagedFile.Access.CHECKOUT
                && Slashes.within(file.hostPath(), bind.source()));
  }

  private static Optional<BindMount> live(Container container, DeclaredBind bind) {
    return BindMount.of(container).stream()
        .filter(mount -> mount.target().equals(bind.target()))
        .findFirst();
  }

  private Optional<FieldComparison> row(
      Container container, DeclaredBind bind, BindMount mount, Set<String> differing) {
    HostDisk disk = context.host().disk();
    HostFile source = disk.paths().get(mount.source());
    if (source == null) {
      return Optional.empty();
    }
    if (source.type() == HostFile.Type.UNKNOWN) {
      return Optional.of(
          FieldComparison.notCompared(
              bind.field() + FieldComparison.MOUNTED,
              bind.origin(),
              bind.source() + " cannot be looked at: " + source.detail()));
    }
    if (source.type() == HostFile.Type.ABSENT) {
      return isDelivered(bind)
          ? Optional.empty()
          : Optional.of(
              behind(
                  bind,
                  "gone from the host",
                  Remedy.MANUAL,
                  bind.source() + " was removed or moved after the container started."));
    }
    HostDisk.Mounted state =
        disk.mounts()
            .getOrDefault(new FileKey(container.id(), bind.target()), HostDisk.Mounted.CURRENT);
    if (state != HostDisk.Mounted.CURRENT) {
      return Optional.of(
          behind(
              bind,
              "an earlier one",
              state == HostDisk.Mounted.RETYPED ? Remedy.RECREATE : Remedy.START,
              bind.source()
                  + " was replaced after the container started, and the container still has the old one."));
    }
    return bind.watched().stream()
        .filter(file -> !differing.contains(file.hostPath()) && wasEdited(file, container))
        .findFirst()
        .map(file ->
            behind(
                bind,
                "as it was at the start",
                Remedy.START,
                file.hostPath() + " was edited after the container started."));
  }

  private boolean wasEdited(DeclaredBind.Watched watched, Container container) {
    HostFile file = context.host().disk().path(watched.hostPath());
    Instant written = file.written();
    boolean wasThere =
        file.born().isAfter(Instant.EPOCH) && !file.born().isAfter(container.started());
    if (file.type() != HostFile.Type.FILE
        || !(wasThere || watched.evenIfNew())
        || !written.isAfter(container.started())
        || LIVE.matcher(watched.hostPath()).matches()) {
      return false;
    }
    // A service may write its own file, but it cannot bring it up to a commit that came later.
    return !watched.writable()
        || (watched.committed().get().isAfter(container.started())
            && !written.isBefore(watched.committed().get()));
  }

  private static FieldComparison behind(
      DeclaredBind bind, String actual, Remedy remedy, String note) {
    return new FieldComparison(
        bind.field() + FieldComparison.MOUNTED,
        Shown.of("as on the host now"),
        Shown.of(actual),
        FieldComparison.Verdict.DIFFERS,
        remedy,
        bind.origin(),
        note);
  }

  private FieldComparison excused(DeclaredBind bind, FieldComparison row) {
    Ignores ignores = context.config().ignores();
    return ignores.covers(bind.service(), bind.field() + FieldComparison.CONTENT)
        ? row.ignored()
        : row.under(ignores, bind.service() + "." + row.field());
  }
}
