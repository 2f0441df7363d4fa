package dev.driftline.fleet;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.BackupStore;
import dev.driftline.actual.backup.Progress;
import dev.driftline.base.AtomicFiles;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.feature.history.Entry;
import dev.driftline.feature.history.History;
import dev.driftline.fleet.scan.Host;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.scan.Selection;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** The backups that a workspace's stacks have on their hosts. Plans make and restore them. */
public record Backups(Workspace workspace, Map<String, Host> hosts, Computer computer) {
  /** The newest first. The stack need no longer be declared on that host. */
  public List<Backup> list(StackId stack) {
    return host(stack) instanceof Host.Live
        ? store(stack).list()
        : Backup.in(host(stack).reader().inventory().volumes(), project(stack));
  }

  /** Writes a tar archive, with a folder for each part. */
  public void export(StackId stack, String id, OutputStream out, Progress progress) {
    workspace.requireWritable(stack.host());
    store(stack).export(Backup.among(list(stack), id, stack), out, progress);
  }

  /** Into a file that only the user can read, and that appears once it is whole. */
  public Path export(StackId stack, String id, Path file, Progress progress) {
    try {
      Path part = Files.createTempFile(file.toAbsolutePath().getParent(), "export-", ".part");
      try {
        try (CountingOutputStream out =
            new CountingOutputStream(Files.newOutputStream(part)) {
              @Override
              protected void afterWrite(int count) {
                progress.bytes().accept(getByteCount());
              }
            }) {
          export(stack, id, out, progress);
        }
        return Files.move(part, file, StandardCopyOption.REPLACE_EXISTING);
      } finally {
        Files.deleteIfExists(part);
      }
    } catch (IOException e) {
      throw new DriftlineException("Cannot write " + file + ": " + AtomicFiles.reason(e) + ".", e);
    }
  }

  /** The one that a plan with these options is to put back, if any. */
  @Nullable Backup toRestore(StackId stack, PlanOptions options) {
    if (options.goal() instanceof Goal.Restored goal) {
      StackId owner =
          new StackId(stack.name(), Objects.requireNonNullElse(goal.fromHost(), stack.host()));
      workspace.requireWritable(owner.host());
      return Backup.among(list(owner), goal.backup(), owner);
    }
    if (!(options.goal() instanceof Goal.Rollback goal && options.has(Flag.WITH_DATA))) {
      return null;
    }
    Entry entry =
        undoneBy(goal, stack)
            .orElseThrow(() ->
                new DriftlineException(
                    "No sync since "
                        + goal.describe()
                        + " made a backup, so there is no data to go back to."));
    return list(stack).stream()
        .filter(backup -> backup.id().equals(entry.backupId()))
        .findFirst()
        .orElseThrow(() ->
            new DriftlineException(
                "The backup that entry "
                    + entry.id()
                    + " made is no longer on the host. Roll back without data, or restore another backup."));
  }

  /** For a rollback without data: the backup that holds what goes with it. */
  Optional<Backup> leftBy(Goal.Rollback goal, StackId stack) {
    return undoneBy(goal, stack)
        .flatMap(entry ->
            list(stack).stream()
                .filter(backup -> backup.id().equals(entry.backupId()))
                .findFirst());
  }

  BackupStore store(StackId stack) {
    if (host(stack) instanceof Host.Live live) {
      return new BackupStore(live.engine(), project(stack));
    }
    throw new DriftlineException("This fleet is a recording, which holds no data.");
  }

  /**
   * The first change since that state which made a backup. One that was reverted counts last, as
   * the data lived on after it.
   */
  private Optional<Entry> undoneBy(Goal.Rollback goal, StackId stack) {
    return new History(computer, workspace.file())
        .list(Set.of(stack.name()), Set.of(stack.host()), History.ALL).reversed().stream()
            .filter(entry ->
                entry.id() >= goal.entry() + (goal.before() ? 0 : 1)
                    && entry.start().purpose() != Entry.Purpose.BACKUP
                    && entry.mayHaveBackedUp())
            .min(
                Comparator.comparing(entry ->
                    entry.outcome() == Entry.Outcome.FAILED
                        && !entry.changedStack()
                        && entry.id() != goal.entry()));
  }

  private Host host(StackId stack) {
    new Selection(workspace, Scope.onHost(stack.host())); // names an unknown one
    return Objects.requireNonNull(hosts.get(stack.host()));
  }

  private String project(StackId stack) {
    return workspace.stacks().stream()
        .filter(config -> config.id().name().equals(stack.name()))
        .min(Comparator.comparing(config -> !config.id().equals(stack)))
        .map(StackConfig::project)
        .orElse(stack.name());
  }
}
