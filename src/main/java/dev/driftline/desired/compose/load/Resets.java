package dev.driftline.desired.compose.load;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Sources;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The places that a document marks with {@code !reset} or {@code !override}. */
final class Resets {
  private final Map<String, Resets> below = new HashMap<>();
  private @Nullable Origin markedAt;

  void mark(List<String> path, Origin origin) {
    Resets resets = this;
    for (String key : path) {
      resets = resets.below.computeIfAbsent(key, _ -> new Resets());
    }
    resets.markedAt = origin;
  }

  Resets under(String key) {
    Resets resets = below.get(key);
    return resets == null ? new Resets() : resets;
  }

  /** What an earlier file said, less the marked places. */
  Node clear(Node earlier, Sources sources) {
    if (markedAt != null) {
      return Node.Scalar.ABSENT;
    }
    if (below.isEmpty() || !(earlier instanceof Mapping mapping)) {
      return earlier;
    }
    Mapping kept = Mapping.copyOf(mapping);
    for (Map.Entry<String, Resets> entry : below.entrySet()) {
      String key = entry.getKey();
      Origin marked = entry.getValue().markedAt;
      if (!mapping.has(key)) {
        continue;
      }
      if (marked == null) {
        kept.with(key, entry.getValue().clear(mapping.get(key), sources));
      } else if (mapping.listed()) {
        sources.warn(
            marked,
            "the tag on "
                + key
                + " has no effect: Compose cannot reset one entry of a list, or of mappings that it has merged.");
      } else {
        kept.entries().remove(key);
      }
    }
    return kept;
  }
}
