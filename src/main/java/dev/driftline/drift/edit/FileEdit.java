package dev.driftline.drift.edit;

import dev.driftline.base.yaml.TextDecoder;
import java.nio.file.Path;
import java.util.Arrays;

/** One file before and after. Either may hold secrets, so neither is ever printed. */
@SuppressWarnings(
    "ArrayRecordComponent") // the bytes keep their encoding, and edits are never compared
public record FileEdit(Path file, byte[] before, byte[] after) {
  public String textAfter() {
    return TextDecoder.verbatim(after, file);
  }

  public String textBefore() {
    return TextDecoder.verbatim(before, file);
  }

  public boolean changesNothing() {
    return Arrays.equals(before, after);
  }

  FileEdit reversed() {
    return new FileEdit(file, after, before);
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
