package dev.driftline.feature.keep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.Slashes;
import dev.driftline.desired.workspace.AtomicFiles;
import dev.driftline.drift.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Edits that are known to bring fields in sync, and are not written yet. Each builds on those
 * before it.
 */
public final class Keeping {
  /** In place of a field's name, which always has a dot: every field that differs. */
  public static final String ALL = "all";

  /**
   * {@code source} is the file's path in the stack's source, and {@code patch} is null if the file
   * can be written.
   */
  private record Change(Path source, FileEdit edit, Hunk hunk, @Nullable String patch) {}

  private final List<Change> changes;
  private final List<String> cautions;

  /**
   * {@code repository} is the top of the git source that holds the file; null for a file on this
   * computer.
   */
  public Keeping(
      Path source,
      FileEdit edit,
      @Nullable Path repository,
      Secrets secrets,
      List<String> cautions) {
    Hunk hunk = new Hunk(edit, secrets);
    this(
        List.of(
            new Change(
                source,
                edit,
                hunk,
                repository == null ? null : hunk.patch(Slashes.relative(repository, edit.file())))),
        cautions);
  }

  private Keeping(List<Change> changes, List<String> cautions) {
    this.changes = changes;
    this.cautions = List.copyOf(cautions);
  }

  public static Keeping of(List<Keeping> steps, List<String> cautions) {
    return new Keeping(
        steps.stream().flatMap(step -> step.changes.stream()).toList(),
        Stream.concat(steps.stream().flatMap(step -> step.cautions.stream()), cautions.stream())
            .distinct()
            .toList());
  }

  /** The file of the last edit, by its path in the source. */
  public Path source() {
    return changes.getLast().source();
  }

  public byte[] bytesAfter() {
    return changes.getLast().edit().after();
  }

  /** The first line that changes. */
  public Origin origin() {
    return origin(changes.getFirst());
  }

  /**
   * The lines that go, each after {@code -}, and those that come, each after {@code +}. Masked.
   * Each later edit follows its place.
   */
  public List<String> preview() {
    return changes.stream()
        .flatMap(change ->
            Stream.concat(
                Stream.of("@ " + origin(change)).filter(_ -> !change.equals(changes.getFirst())),
                change.hunk().preview().stream()))
        .toList();
  }

  /**
   * For {@code git apply}, of the files that are in a git source and so cannot be written. It holds
   * no secret.
   */
  public Optional<String> patch() {
    return changes.stream()
        .flatMap(change -> Stream.ofNullable(change.patch()))
        .reduce(String::concat);
  }

  /** The command that applies the patch at the top of a checkout. */
  public String patchCommand() {
    return changes.stream().allMatch(change -> change.hunk().hasContext())
        ? "git apply"
        : "git apply --unidiff-zero";
  }

  /** Never over an existing file. The edits of an overlay's files are written with it. */
  public void savePatch(Path file) {
    try {
      AtomicFiles.create(file, patch().orElseThrow().getBytes(UTF_8));
    } catch (IOException e) {
      throw new DriftlineException("Cannot write " + file + ": " + AtomicFiles.reason(e) + ".", e);
    }
    changes.stream()
        .filter(change -> change.patch() == null)
        .forEach(change -> change.edit().write());
  }

  /** Who else reads a value, and what is left out. */
  public List<String> cautions() {
    return cautions;
  }

  /** Refuses a file that has changed since it was read. */
  public void write() {
    if (patch().isPresent()) {
      throw new DriftlineException("The file is in a git source. Apply the patch in a checkout.");
    }
    changes.forEach(change -> change.edit().write());
  }

  private static Origin origin(Change change) {
    return new Origin(change.edit().file(), change.hunk().firstLine());
  }
}
