package dev.driftline.feature.keep;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.desired.workspace.AtomicFiles;
import dev.driftline.drift.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An edit that is known to bring one field in sync, and is not written yet. */
public final class Keeping {
  private final FileEdit edit;
  private final Hunk hunk;
  private final @Nullable String patch;
  private final List<String> cautions;

  /**
   * {@code repository} is the top of the git source that holds the file; null for a file on the
   * computer.
   */
  public Keeping(FileEdit edit, @Nullable Path repository, Secrets secrets, List<String> cautions) {
    this.edit = edit;
    this.hunk = new Hunk(edit, secrets);
    this.patch =
        repository == null
            ? null
            : hunk.patch(repository.relativize(edit.file()).toString().replace('\\', '/'));
    this.cautions = List.copyOf(cautions);
  }

  /** The first line that changes. */
  public Origin origin() {
    return new Origin(edit.file(), hunk.firstLine());
  }

  /** The lines that go, each after {@code -}, and those that come, each after {@code +}. Masked. */
  public List<String> preview() {
    return hunk.preview();
  }

  /**
   * For {@code git apply}, when the file is in a git source and so cannot be written. It holds no
   * secret.
   */
  public Optional<String> patch() {
    return Optional.ofNullable(patch);
  }

  /** The command that applies the patch at the top of a checkout. */
  public String patchCommand() {
    return hunk.hasContext() ? "git apply" : "git apply --unidiff-zero";
  }

  /** Never over an existing file. */
  public void savePatch(Path file) {
    try {
      AtomicFiles.create(file, patch().orElseThrow().getBytes(UTF_8));
    } catch (IOException e) {
      throw new DriftlineException("Cannot write " + file + ": " + AtomicFiles.reason(e) + ".", e);
    }
  }

  /** Who else reads the value. */
  public List<String> cautions() {
    return cautions;
  }

  /** Refuses if the file has changed since it was read. */
  public void write() {
    if (patch != null) {
      throw new DriftlineException("The file is in a git source. Apply the patch in a checkout.");
    }
    edit.write();
  }
}
