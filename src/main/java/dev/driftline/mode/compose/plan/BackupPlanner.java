package dev.driftline.mode.compose.plan;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Amounts;
import dev.driftline.drift.check.Lifetime;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.compose.backup.DataMount;
import dev.driftline.mode.compose.backup.DataPlaces;
import dev.driftline.mode.compose.backup.DataSizes;
import dev.driftline.mode.compose.backup.OwnFiles;
import dev.driftline.mode.compose.check.StackAssessment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Puts a backup before each operation of one draft that could damage data, and tells where there
 * can be none.
 */
final class BackupPlanner {
  private final StackAssessment stack;
  private final PlanOptions options;
  private final DataSizes sizes;
  private final DataPlaces places;
  private final List<Operation> operations = new ArrayList<>();
  private final Set<Finding> refusals = new LinkedHashSet<>();
  private final Set<String> cautions = new LinkedHashSet<>();
  private final List<DataSource> copied = new ArrayList<>();
  private final List<DataSource> restored = new ArrayList<>();
  private long planned;

  BackupPlanner(
      StackAssessment stack,
      PlanOptions options,
      DataSizes sizes,
      List<? extends Operation> draft) {
    this.stack = stack;
    this.options = options;
    this.sizes = sizes;
    this.places = new DataPlaces(stack.context().host());
    List<Optional<Risk>> risks =
        new ArrayList<>(draft.stream().map(operation -> Risk.of(operation, draft, stack)).toList());
    risks.add(
        Optional.of(options.goal())
            .filter(Goal.BackedUp.class::isInstance)
            .map(_ -> Risk.ofAll(stack, options)));
    sizes.learn(
        risks.stream().flatMap(Optional::stream).flatMap(risk -> risk.mounts().stream()).toList(),
        risks.stream().flatMap(Optional::stream).flatMap(risk -> risk.leaving().stream()).toList());
    for (int at = 0; at < risks.size(); at++) {
      Operation subject = at < draft.size() ? draft.get(at) : null;
      risks.get(at).flatMap(risk -> backUp(risk, subject)).ifPresent(operations::add);
      if (subject != null) {
        operations.add(subject);
      }
      if (subject instanceof ComposeOperation.Restore restore) {
        restore.placements().forEach(placement -> restored.add(placement.into()));
      }
    }
  }

  List<Operation> operations() {
    return List.copyOf(operations);
  }

  /** What waits for the operator's decision. */
  List<Finding> refusals() {
    return List.copyOf(refusals);
  }

  List<String> cautions() {
    return List.copyOf(cautions);
  }

  private Optional<ComposeOperation.BackUp> backUp(Risk risk, @Nullable Operation subject) {
    List<Backup.Part> parts = new ArrayList<>();
    List<DataMount> mounts = new ArrayList<>();
    Set<DataSource> undone = new HashSet<>();
    List<String> words = new ArrayList<>();
    Set<String> paused = new TreeSet<>();
    for (DataMount mount :
        risk.mounts().stream()
            .filter(each -> sizes.copies(each) && !isAmong(restored, each))
            .toList()) {
      Set<String> others = otherWriters(mount, risk.replaced());
      boolean undoable = risk.replaced() != null && others.isEmpty();
      if (risk.replaced() != null && !undoable) {
        cautions.add(
            "If %s fails, %s is not put back, as %s there too. The backup can be restored by hand."
                .formatted(
                    risk.service(),
                    mount.target(),
                    String.join(" and ", others) + (others.size() == 1 ? " writes" : " write")));
      }
      String name =
          mount.target() + (mount.service().equals(risk.service()) ? "" : " of " + mount.service());
      if (!isAmong(mounts.stream().map(DataMount::source).toList(), mount)
          && (undoable || !isAmong(copied, mount))
          && fits(
              mount.source(),
              mount.target() + " of " + mount.service(),
              mount.target(),
              risk.service().isEmpty() ? mount.service() : risk.service())) {
        mounts.add(mount);
        parts.add(
            mount
                .part(null, "")
                .stored("part-" + parts.size(), sizes.bytes(mount.source()).orElse(0)));
        words.add(name + size(mount.source()));
        if (undoable) {
          undone.add(mount.source());
        }
        places.writers(mount.source()).stream()
            .filter(writer -> !risk.leaving().contains(writer) || subject == null)
            .forEach(writer -> noteWriter(writer, mount, paused));
      }
    }
    if (!risk.onlyForNewImage()
        && !(subject instanceof ComposeOperation.Replace replace && replace.onlyIfStale())) {
      mounts.forEach(mount -> copied.add(mount.source()));
    }
    if (!mounts.isEmpty()) {
      words.add(words.removeLast() + moment(risk, subject, paused));
    }
    if (!mounts.isEmpty() && subject instanceof ComposeOperation.RunHook) {
      cautions.add(
          "What the pre-deploy hook of %s changes is not put back if the sync fails, as the stack runs on meanwhile. The backup can be restored by hand."
              .formatted(risk.service()));
    }

    List<OwnFiles> layers = new ArrayList<>();
    for (Container container : risk.leaving()) {
      OwnFiles own = sizes.ownFiles(container);
      if (fits(
              container.id(),
              "What " + container.name() + " wrote outside its mounts",
              own.isEmpty() ? "/" : own.folder(),
              container.service())
          && !own.isEmpty()) {
        layers.add(own);
        parts.add(own.part().stored("part-" + parts.size(), sizes.bytes(container.id()).orElse(0)));
        words.add(
            (subject == null ? "the own files of " + container.service() : "its own files")
                + size(container.id())
                + ": "
                + Secrets.of(stack.context().desired().project(), new SecretNames(List.of()))
                    .text(own.layer().describe()));
      }
    }
    return words.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new ComposeOperation.BackUp(
                risk.target(),
                mounts,
                undone,
                risk.onlyForNewImage(),
                layers,
                new Backup(
                    "", Instant.EPOCH, Backup.Cause.SYNC, false, parts, stack.finishedJobs()),
                String.join(", ", words)));
  }

  private String moment(Risk risk, @Nullable Operation subject, Set<String> paused) {
    boolean allStopped =
        subject instanceof ComposeOperation.Restore
            || (options.goal() instanceof Goal.BackedUp(boolean stopped) && stopped);
    return (risk.replaced() != null && risk.replaced().running() ? " once it has stopped" : "")
        + (paused.isEmpty() || allStopped
            ? ""
            : " with " + String.join(" and ", paused) + " paused")
        + (risk.onlyForNewImage() ? ", only if the image changes" : "");
  }

  private void noteWriter(Container writer, DataMount mount, Set<String> paused) {
    if (stack.members().owns(writer)) {
      paused.add(writer.service());
    } else {
      cautions.add(
          "%s is not this stack's and keeps writing to %s of %s, so the copy may be inconsistent."
              .formatted(writer.name(), mount.target(), mount.service()));
    }
  }

  /** Those that run now, and those that the plan starts first. */
  private Set<String> otherWriters(DataMount mount, @Nullable Container replaced) {
    Set<String> names = new TreeSet<>();
    places.writers(mount.source()).stream()
        .filter(writer -> replaced == null || !writer.id().equals(replaced.id()))
        .forEach(writer -> names.add(writer.name()));
    for (Operation earlier : operations) {
      if (earlier instanceof ComposeOperation.OnReplica step
          && stack.service(step.service().name()).orElseThrow().lifetime() != Lifetime.JOB
          && DataMount.wanted(stack, step.service(), step.number(), null).stream()
              .anyMatch(other -> places.overlap(other.source(), mount.source()))) {
        names.add(step.target());
      }
    }
    if (replaced != null) {
      names.remove(replaced.name());
    }
    return names;
  }

  private boolean fits(Object key, String what, String target, String service) {
    String why = sizes.obstacle(key, planned).orElse(null);
    if (why == null) {
      planned += sizes.bytes(key).orElse(0);
    } else if (options.has(PlanOptions.Flag.ACCEPT_NO_BACKUP)) {
      cautions.add(what + " " + why + ", and is not backed up.");
    } else {
      refusals.add(
          Finding.drift(
                  Kind.CHANGED,
                  Remedy.MANUAL,
                  what + " " + why + ", so it cannot be backed up first.")
              .forService(service)
              .onField(Consent.SKIPPABLE + target, null, null)
              .until(Consent.NO_BACKUP));
    }
    return why == null;
  }

  private String size(Object key) {
    return sizes.bytes(key).stream()
        .mapToObj(bytes -> " (" + Amounts.roughBytes(bytes) + ")")
        .findFirst()
        .orElse("");
  }

  private boolean isAmong(List<DataSource> sources, DataMount mount) {
    return sources.stream().anyMatch(source -> places.same(source, mount.source()));
  }
}
