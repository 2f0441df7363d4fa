package dev.driftline.desired.compose.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.yaml.YamlWriter;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.schema.Syntax;
import dev.driftline.desired.compose.schema.Trait;
import dev.driftline.desired.compose.schema.Type;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A project as {@code docker compose config} prints it. Secrets are not masked. */
public final class Rendering {
  private Rendering() {}

  public static String json(Project project) {
    // Compose's JSON has no models, and extensions only at the top level.
    Map<String, JsonNode> top = new TreeMap<>();
    for (Map.Entry<String, JsonNode> entry : project.model().properties()) {
      top.put(entry.getKey(), forJson(entry.getValue(), Shape.project().under(entry.getKey())));
    }
    top.remove("models");
    String json = Json.pretty(Json.object().setAll(top));
    for (char c : "&<>\u2028\u2029".toCharArray()) {
      json = json.replace(String.valueOf(c), "\\u%04x".formatted((int) c));
    }
    return reloadable(json);
  }

  public static String yaml(Project project) {
    return reloadable(YamlWriter.write(forYaml(project.model(), Shape.project())));
  }

  private static String reloadable(String text) {
    return text.replace("$", "$$");
  }

  private static JsonNode forJson(JsonNode node, @Nullable Shape shape) {
    if (shape == null || !node.isContainerNode()) {
      return node;
    }
    if (node.isArray()) {
      return Json.array()
          .addAll(node.valueStream().map(item -> forJson(item, shape.element())).toList());
    }
    ObjectNode printed = Json.object();
    node.forEachEntry((key, value) -> {
      if (shape.type() == Type.MAP || !Shape.isExtension(key)) {
        printed.set(key, forJson(value, shape.under(key)));
      }
    });
    return printed;
  }

  private static JsonNode forYaml(JsonNode node, @Nullable Shape shape) {
    Shape element = shape == null ? null : shape.children().get(Shape.ELEMENT);
    if (node.isArray()) {
      return Json.array().addAll(node.valueStream().map(item -> forYaml(item, element)).toList());
    }
    if (!node.isObject()) {
      return node;
    }
    boolean isGroup = shape != null && shape.type() == Type.GROUP;
    ObjectNode printed = shape != null && isGroup ? attributesForYaml(node, shape) : Json.object();
    node.propertyStream()
        .map(Map.Entry::getKey)
        .filter(key -> !isGroup || Shape.isExtension(key))
        .sorted(YamlWriter::compareKeys)
        .forEach(key -> printed.set(key, forYaml(node.path(key), element)));
    return printed;
  }

  private static ObjectNode attributesForYaml(JsonNode group, Shape shape) {
    ObjectNode printed = Json.object();
    shape
        .children()
        .forEach((name, inner) -> {
          JsonNode value = forYaml(group.path(ModelWriter.jsonName(name, inner)), inner);
          boolean empty =
              value.isNull()
                  || (inner.is(Trait.ALWAYS) && inner.type() == Type.GROUP && value.isEmpty());
          if (value.isMissingNode() && shape.syntax() == Syntax.ULIMIT) {
            printed.put(name, 0);
          } else if (!value.isMissingNode() && !empty) {
            printed.set(name, value);
          }
        });
    return printed;
  }
}
