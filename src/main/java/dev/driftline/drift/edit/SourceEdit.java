package dev.driftline.drift.edit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.AtomicFiles;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.Slashes;
import dev.driftline.desired.source.FileReplacer;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.drift.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Edits of a stack's files that are not written yet. Each builds on those before it. A file on this
 * computer or on a host is written in place, and one in git gives a patch.
 */
public final class SourceEdit {
  /**
   * {@code source} is the file's path in the stack's source. It has a {@code writer} or a {@code
   * patch}.
   */
  private record Change(
      Path source,
      FileEdit edit,
      Hunk hunk,
      @Nullable FileReplacer writer,
      @Nullable String patch) {
    void write(FileEdit direction) {
      if (writer != null) {
        writer.replace(direction.file(), direction.before(), direction.after());
      }
    }
  }

  private final List<Change> changes;
  private final List<String> cautions;

  /** {@code edit} names its file as {@code files} does. */
  public static SourceEdit of(
      StackFiles files, FileEdit edit, Secrets secrets, List<String> cautions) {
    Path real = files.realPath(edit.file());
    FileEdit placed = new FileEdit(real, edit.before(), edit.after());
    Hunk hunk = new Hunk(placed, secrets);
    FileReplacer writer = files.writerOf(edit.file()).orElse(null);
    String patch =
        writer == null ? hunk.patch(Slashes.relative(files.config().source().root(), real)) : null;
    return new SourceEdit(List.of(new Change(edit.file(), placed, hunk, writer, patch)), cautions);
  }

  /** For a file beside the source: the workspace, or an env file that only the host has. */
  public static SourceEdit of(FileEdit edit, FileReplacer writer, Secrets secrets) {
    return new SourceEdit(
        List.of(new Change(edit.file(), edit, new Hunk(edit, secrets), writer, null)), List.of());
  }

  private SourceEdit(List<Change> changes, List<String> cautions) {
    this.changes = changes;
    this.cautions = List.copyOf(cautions);
  }

  public static SourceEdit all(List<SourceEdit> steps, List<String> cautions) {
    return new SourceEdit(
        steps.stream().flatMap(step -> step.changes.stream()).toList(),
        Stream.concat(steps.stream().flatMap(step -> step.cautions.stream()), cautions.stream())
            .distinct()
            .toList());
  }

  /** The edited files, as {@link StackFiles#supplying} takes them. */
  public Map<Path, byte[]> files() {
    return changes.stream()
        .collect(
            Collectors.toMap(Change::source, change -> change.edit().after(), (_, last) -> last));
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
    changes.forEach(change -> change.write(change.edit()));
  }

  /** Who else reads a value, and what is left out. */
  public List<String> cautions() {
    return cautions;
  }

  /** Refuses a file that has changed since it was read. The fleet must still be open. */
  public void write() {
    if (patch().isPresent()) {
      throw new DriftlineException("The file is in a git source. Apply the patch in a checkout.");
    }
    for (int done = 0; done < changes.size(); done++) {
      try {
        changes.get(done).write(changes.get(done).edit());
      } catch (DriftlineException e) {
        new SourceEdit(changes.subList(0, done), cautions).undo(); // half of an edit may not load
        throw e;
      }
    }
  }

  /** Puts back what {@link #write} replaced. Refuses a file that has changed since. */
  public void undo() {
    changes.reversed().forEach(change -> change.write(change.edit().reversed()));
  }

  private static Origin origin(Change change) {
    return new Origin(change.edit().file(), change.hunk().firstLine());
  }
}
