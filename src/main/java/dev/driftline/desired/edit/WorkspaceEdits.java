package dev.driftline.desired.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Several edits in memory, which {@link WorkspaceEditor#change} then writes as one. */
public final class WorkspaceEdits {
  private final Path file;
  private byte[] bytes;

  WorkspaceEdits(Path file, byte[] bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  /** {@code path} lists the keys from the top down. Missing mappings on the way are made. */
  public void set(JsonNode value, String... path) {
    apply(value, path);
  }

  /** A missing node if the file has none. */
  public JsonNode get(String... path) {
    return Json.at(YamlEdit.meaning(bytes, file), List.of(path));
  }

  /** Returns whether it was there. */
  public boolean remove(String... path) {
    byte[] before = bytes;
    apply(null, path);
    return !Arrays.equals(before, bytes);
  }

  byte[] bytes() {
    return bytes;
  }

  private void apply(@Nullable JsonNode value, String... path) {
    bytes = YamlEdit.apply(bytes, file, List.of(path), value);
  }
}
