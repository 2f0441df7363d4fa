package dev.driftline.feature.keep;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.AtomicFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;

/** One file before and after. Either may hold secrets, so neither is ever printed. */
@SuppressWarnings(
    "ArrayRecordComponent") // the bytes keep their encoding, and edits are never compared
public record FileEdit(Path file, byte[] before, byte[] after) {
  public String textAfter() {
    return TextDecoder.verbatim(after, file);
  }

  String textBefore() {
    return TextDecoder.verbatim(before, file);
  }

  boolean changesNothing() {
    return Arrays.equals(before, after);
  }

  void write() {
    if (!Arrays.equals(new FolderFiles().read(file), before)) {
      throw new DriftlineException(
          file + " has changed since the preview, so nothing was written. Try again.");
    }
    try {
      AtomicFiles.write(file, after);
    } catch (IOException e) {
      throw new DriftlineException("Cannot write " + file + ": " + AtomicFiles.reason(e) + ".", e);
    }
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
