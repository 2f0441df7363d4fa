package dev.driftline.fleet.editor;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.Slashes;
import dev.driftline.desired.compose.model.SecretProvider;
import dev.driftline.desired.stack.StackFiles;
import dev.driftline.drift.edit.EditBuffer;
import dev.driftline.drift.edit.FileEdit;
import dev.driftline.drift.edit.SourceEdit;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Level;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.HostScan.Verdict;
import dev.driftline.mode.api.UnknownAssessment;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A stack's files as one read of its host found them. Its methods block, and what they say has its
 * secrets masked.
 */
public final class StackEditor {
  private static final int LARGEST_KIB = 512;

  private final Verdict verdict;
  private final EditableFiles editable;
  private final List<Path> files;

  /**
   * What saving would lead to.
   *
   * @param faults why the stack would have no verdict, each at its line; empty if it would have one
   */
  public record Preview(List<Finding> faults, Plan plan, List<String> remarks) {}

  /** Throws if the host or the source could not be read at all. */
  public StackEditor(Verdict verdict) {
    this.verdict = verdict;
    editable = new EditableFiles(verdict.source().read());
    files = verdict.source().assessor() == null || !source().isOpen() ? List.of() : editable.all();
    if (files.isEmpty()) {
      throw new DriftlineException(
          verdict.report().findings().stream()
              .filter(_ -> verdict.report().sync() == SyncState.UNKNOWN)
              .map(Finding::message)
              .findFirst()
              .orElse(
                  "This stack has no file that can be edited: its files are generated or encrypted."));
    }
  }

  public List<Path> files() {
    return files;
  }

  /** From the stack's folder, if it lies there. */
  public String name(Path file) {
    Path folder = source().config().folder();
    return file.startsWith(folder) ? Slashes.relative(folder, file) : file.toString();
  }

  /** Whether saving it gives a patch, as it lies in git. */
  public boolean needsPatch(Path file) {
    return source().writerOf(file).isEmpty();
  }

  public boolean isOnHost() {
    return source().isOnHost();
  }

  /** Whether a {@link #preview} may run a command, and so must wait until it is asked for. */
  public boolean runsCommands() {
    return source().config().source().allowCommands()
        || verdict.source().read().written().stream()
            .flatMap(project -> project.providers().values().stream())
            .anyMatch(SecretProvider.FromCommand.class::isInstance);
  }

  public EditBuffer open(Path file) {
    byte[] bytes = source().tree().read(file);
    if (bytes.length > LARGEST_KIB << 10) {
      throw new DriftlineException(
          name(file) + " is larger than the editor's limit of " + LARGEST_KIB + " KiB.");
    }
    boolean whole = editable.isComposeSecret(file);
    return new EditBuffer(
        file,
        bytes,
        (text, standIn) -> {
          synchronized (verdict.secrets()) {
            return verdict
                .secrets()
                .editable(file.toString().replace('\\', '/'), text, whole, standIn);
          }
        });
  }

  public Preview preview(List<EditBuffer> changed) {
    StackFiles edited;
    try {
      edited =
          source()
              .supplying(
                  changed.stream()
                      .map(EditBuffer::edit)
                      .collect(Collectors.toMap(FileEdit::file, FileEdit::after)));
    } catch (InputException e) {
      return new Preview(
          List.of(UnknownAssessment.cause(source().config(), e)),
          Plan.none(verdict.report(), PlanOptions.SYNC, List.of()),
          List.of());
    }
    Verdict next =
        Objects.requireNonNull(verdict.source().assessor())
            .tryOut(
                changed.isEmpty() ? source() : edited,
                changed.stream().flatMap(buffer -> buffer.secrets().stream()).toList());
    return new Preview(
        next.report().findings().stream()
            .filter(finding ->
                next.report().sync() == SyncState.UNKNOWN
                    && finding.kind() == Kind.SOURCE
                    && finding.level() != Level.NOTE)
            .toList(),
        next.plan(PlanOptions.SYNC),
        changed.stream().flatMap(buffer -> restarts(buffer.file(), next)).toList());
  }

  /** Nothing is written yet. */
  public SourceEdit edit(List<EditBuffer> changed) {
    synchronized (verdict.secrets()) {
      return SourceEdit.all(
          changed.stream()
              .map(buffer -> SourceEdit.of(source(), buffer.edit(), verdict.secrets(), List.of()))
              .toList(),
          List.of());
    }
  }

  /** A file that is mounted where it lies shows in a plan only once it is saved. */
  private Stream<String> restarts(Path file, Verdict next) {
    boolean planned =
        next.report().findings().stream()
            .anyMatch(finding ->
                finding.isDrift()
                    && finding.origin() != null
                    && finding.origin().file().equals(file));
    return editable.mounting(file).entrySet().stream()
        .filter(_ -> !planned)
        .map(service ->
            service.getValue()
                ? "%s mounts %s and may write it too, so it may need a restart by hand."
                    .formatted(service.getKey(), name(file))
                : "Once %s is saved, a sync also restarts %s, which mounts it."
                    .formatted(name(file), service.getKey()));
  }

  private StackFiles source() {
    return verdict.source().files();
  }
}
