package dev.driftline.desired.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One scalar of a model, and where it lies. */
record Leaf(List<String> path, JsonNode parent) {
  static List<Leaf> under(JsonNode node, List<String> path) {
    List<Leaf> leaves = new ArrayList<>();
    collect(node, path, leaves);
    return leaves;
  }

  String key() {
    return path.getLast();
  }

  String text() {
    return Json.text(parent.isArray() ? parent.path(Integer.parseInt(key())) : parent.path(key()));
  }

  void set(String text) {
    if (parent instanceof ArrayNode items) {
      items.set(Integer.parseInt(key()), text);
    } else {
      ((ObjectNode) parent).put(key(), text);
    }
  }

  /** The line of the value, or else of the nearest thing around it. */
  Origin origin(Project project) {
    for (int length = path.size(); length > 0; length--) {
      Optional<Origin> origin = project.provenance().origin(path.subList(0, length));
      if (origin.isPresent()) {
        return origin.get();
      }
    }
    return new Origin(project.directory(), 0);
  }

  @Override
  public String toString() {
    return String.join(".", path);
  }

  private static void collect(JsonNode node, List<String> path, List<Leaf> leaves) {
    for (Map.Entry<String, JsonNode> entry : node.properties()) {
      collect(node, entry.getKey(), entry.getValue(), path, leaves);
    }
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      collect(node, Integer.toString(i), node.get(i), path, leaves);
    }
  }

  private static void collect(
      JsonNode parent, String key, JsonNode child, List<String> path, List<Leaf> leaves) {
    List<String> inner = new ArrayList<>(path);
    inner.add(key);
    if (child.isContainerNode()) {
      collect(child, inner, leaves);
    } else if (!child.isNull()) {
      leaves.add(new Leaf(List.copyOf(inner), parent));
    }
  }
}
