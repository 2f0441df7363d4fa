package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.fields.Formats;
import dev.driftline.mode.compose.translate.FileReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the line that a field's desired value came from. */
public final class Origins {
  /** Of the catalogues' few attributes. */
  private static final Map<String, List<String>> PARTS = new ConcurrentHashMap<>();

  private Origins() {}

  public static @Nullable Origin find(Comparison comparison, List<String> attributes, String key) {
    return find(
        comparison.stack().project(), "services", comparison.service().name(), attributes, key);
  }

  /** That of the first attribute that is written; a {@code *} in one stands for the key. */
  public static @Nullable Origin find(
      Project project, String section, String name, List<String> attributes, String key) {
    for (String attribute : attributes) {
      List<String> path = new ArrayList<>(List.of(section, name));
      JsonNode node = project.model().path(section).path(name);
      for (String part :
          PARTS.computeIfAbsent(attribute, _ -> List.of(attribute.split("\\.", -1)))) {
        boolean item = part.equals("*") && node.isArray();
        int index = item ? indexOf(node, path.getLast(), key) : -1;
        path.add(item ? Integer.toString(index) : part.replace("*", key));
        node = item ? node.path(index) : node.path(path.getLast());
      }
      for (int end = path.size(); !node.isMissingNode() && end > 2; end--) {
        Optional<Origin> origin = project.provenance().origin(path.subList(0, end));
        if (origin.isPresent()) {
          return origin.get();
        }
      }
    }
    return null;
  }

  private static int indexOf(JsonNode mounts, String attribute, String key) {
    for (int i = 0; i < mounts.size(); i++) {
      JsonNode mount = mounts.path(i);
      String target =
          mount.isTextual()
              ? mount.asText().split(":", 2)[0]
              : new FileReference(attribute, mount).target();
      if (new MountSlot(attribute).key(Formats.cleanPath(target)).equals(key)) {
        return i;
      }
    }
    return -1;
  }
}
