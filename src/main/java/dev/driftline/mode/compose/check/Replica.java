package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.drift.check.ContainerHealth;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One container that a service should have, and has.
 *
 * @param number the one that its replacement would get
 * @param mounts those that are behind the host's files
 * @param down whether it should run and does not
 * @param cutOff the field by which it shares a namespace that its owner has since left
 * @param restartDue whether an earlier sync ended before a restart that it had made necessary
 */
public record Replica(
    int number,
    Container container,
    List<FieldComparison> fields,
    List<MountedFile> files,
    List<FieldComparison> mounts,
    ContainerHealth health,
    boolean down,
    @Nullable String cutOff,
    boolean restartDue) {

  /** The names of the fields that differ and have this remedy. */
  public List<String> needing(Remedy remedy) {
    return Stream.concat(
            fields.stream(), mounts.stream().filter(mount -> mount.remedy() == Remedy.RECREATE))
        .filter(field -> field.differs() && field.remedy() == remedy)
        .map(FieldComparison::field)
        .toList();
  }

  /** Its fields, and the content of its mounted files. */
  List<FieldComparison> allFields() {
    return Stream.of(fields.stream(), files.stream().map(MountedFile::field), mounts.stream())
        .flatMap(rows -> rows)
        .toList();
  }

  /** The first mount for which it must start again. */
  public Optional<FieldComparison> staleMount() {
    return mounts.stream().filter(FieldComparison::differs).findFirst();
  }

  public boolean needsReplacing() {
    return !needing(Remedy.RECREATE).isEmpty() || !needing(Remedy.MANUAL).isEmpty();
  }

  long differences() {
    return allFields().stream().filter(FieldComparison::differs).count();
  }

  boolean inSync() {
    return !down && cutOff == null && !restartDue && differences() == 0;
  }
}
