package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.BindMount;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Hashes;
import dev.driftline.base.Shown;
import dev.driftline.base.Utf8;
import dev.driftline.drift.check.FieldFindings;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** A file of the source beside the copy that one container mounts. */
public record MountedFile(ManagedFile file, LiveFile found, FieldComparison field) {
  /** A longer file is compared all the same, but is not shown. */
  public static final int LONGEST_SHOWN = 256 * 1024;

  /** Leaves out the files of a mount that the container does not have as declared. */
  static List<MountedFile> of(
      StackContext context, Container container, List<FieldComparison> fields) {
    List<ManagedFile> held = context.managedFiles().of(container.service());
    if (held.isEmpty()) {
      return List.of();
    }
    return held.stream()
        .filter(file -> isMounted(container, fields, file.mountField(), file.mountSource()))
        .filter(file ->
            !file.removed()
                || file.isOrphan(context.host().file(new FileKey(container.id(), file.path()))))
        .map(file -> {
          LiveFile found = context.host().file(new FileKey(container.id(), file.path()));
          FieldComparison field = file.removed() ? orphan(file) : compare(file, found);
          return new MountedFile(
              file,
              found,
              field.differs() || field.isExcused()
                  ? field.under(context.config().ignores(), file.service() + "." + file.field())
                  : field);
        })
        .toList();
  }

  /**
   * Whether the container has a mount as declared. One that comes through {@code volumes_from} has
   * no field.
   */
  static boolean isMounted(
      Container container, List<FieldComparison> fields, String mountField, String source) {
    return fields.stream()
        .filter(field -> field.field().equals(mountField))
        .findFirst()
        .map(field -> field.verdict() == FieldComparison.Verdict.MATCHES)
        .orElseGet(() ->
            BindMount.of(container).stream().anyMatch(mount -> mount.source().equals(source)));
  }

  public boolean deliverable() {
    return field.differs() && field.remedy() != Remedy.MANUAL;
  }

  public Optional<Finding> finding() {
    if (file.removed() && field.differs()) {
      return Optional.of(
          Finding.drift(
                  Kind.ORPHAN,
                  field.remedy(),
                  file.hostPath()
                      + " was deleted from the source, and is still mounted. "
                      + field.note())
              .onField(file.field(), null, null));
    }
    String what =
        found instanceof LiveFile.Present
            ? " on the host differs from the source."
            : " is not on the host as a file.";
    return FieldFindings.of(field)
        .map(finding ->
            field.differs()
                ? finding.withMessage(file.hostPath() + what + " " + field.note())
                : finding);
  }

  private static FieldComparison orphan(ManagedFile file) {
    boolean removable = !file.mountedAlone() && file.access() != ManagedFile.Access.CHECKOUT;
    String note =
        removable
            ? "Pruning removes it, and restarts what mounts it."
            : (file.mountedAlone()
                ? "Remove the mount, put the file back into the source or its overlay, or ignore this field."
                : "It lies in your own checkout, which a sync never changes.");
    FieldComparison field =
        new FieldComparison(
            file.field(),
            null,
            Shown.of("as in an earlier commit"),
            FieldComparison.Verdict.DIFFERS,
            removable ? Remedy.REMOVE : Remedy.MANUAL,
            null,
            note);
    return file.access() == ManagedFile.Access.IGNORED ? field.ignored().withNote(null) : field;
  }

  private static FieldComparison compare(ManagedFile file, LiveFile found) {
    if (file.matches(found)) {
      Shown size =
          Shown.of(
              file.secret()
                  ? "as in the source"
                  : file.bytes().length() + " bytes, as in the source");
      return new FieldComparison(
          file.field(),
          size,
          size,
          FieldComparison.Verdict.MATCHES,
          Remedy.NONE,
          file.origin(),
          null);
    }
    if (found instanceof LiveFile.Unreadable unreadable && !unreadable.isFolder()) {
      return FieldComparison.notCompared(
          file.field(), file.origin(), "The file could not be read: " + unreadable.reason());
    }
    boolean deliverable = file.mayReplace(found);
    // The container of a missing file has a folder for its mount point, and cannot start with a
    // file there.
    Remedy delivery =
        file.mountedAlone() && found instanceof LiveFile.Unreadable
            ? Remedy.RECREATE
            : Remedy.UPDATE;
    // What a service wrote into an empty placeholder is its own, and is often a key.
    boolean secret = file.secret() || (file.bytes().isBlank() && !deliverable);
    FieldComparison field =
        new FieldComparison(
            file.field(),
            shown(file.bytes(), file.secret()),
            found instanceof LiveFile.Present present ? shown(present.bytes(), secret) : null,
            FieldComparison.Verdict.DIFFERS,
            deliverable ? delivery : Remedy.MANUAL,
            file.origin(),
            deliverable
                ? "A sync delivers the file and restarts what mounts it."
                : whyManual(file, found));
    return file.access() == ManagedFile.Access.IGNORED ? field.ignored().withNote(null) : field;
  }

  private static String whyManual(ManagedFile file, LiveFile found) {
    if (file.access() == ManagedFile.Access.CHECKOUT) {
      return "It lies in your own checkout, which a sync never changes. Commit or undo the change, or set remote_dir.";
    }
    if (file.access() == ManagedFile.Access.UNNAMED && found instanceof LiveFile.Present) {
      return "It may be a key or data that the host wrote, so a sync leaves it alone. Copy it into the source, name it under the stack's mounted_files, or ignore this field.";
    }
    return found instanceof LiveFile.Present
        ? "A service may have written it, so a sync leaves it alone. Copy it into the source, mount it read-only, or ignore this field."
        : "A folder with content lies in its place. Move that away.";
  }

  private static Shown shown(String oneCharPerByte, boolean secret) {
    byte[] bytes = oneCharPerByte.getBytes(StandardCharsets.ISO_8859_1);
    Shown shown =
        Shown.of(
            Utf8.text(bytes)
                .filter(text -> text.length() <= LONGEST_SHOWN)
                .orElseGet(() ->
                    "%d bytes, SHA-256 %.12s\n".formatted(bytes.length, Hashes.sha256(bytes))));
    return secret ? shown.maskedAs(Shown.MASK) : shown;
  }
}
