package dev.driftline.drift.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * For {@code render}, which prints plain files as Compose does and masks only what was decrypted.
 */
public final class RenderMasking {
  private RenderMasking() {}

  public static Project of(Project project) {
    ObjectNode model = project.model().deepCopy();
    for (VariableUse use : project.secretUses()) {
      if (!use.path().isEmpty() && !use.value().isEmpty()) {
        mask(model, use.path(), use.value().reveal());
      }
    }
    Secrets secrets = new Secrets(new SecretNames(List.of()));
    project.secretUses().forEach(use -> secrets.learn(use.value()));
    return project.with(
        (ObjectNode) texts(model, secrets::knownOnly), project.provenance(), List.of());
  }

  private static void mask(JsonNode node, List<String> path, String value) {
    String key = path.getFirst();
    JsonNode child =
        node.isArray() && key.matches("\\d{1,9}")
            ? node.path(Integer.parseInt(key))
            : node.path(key);
    if (child.isMissingNode()) {
      return;
    }
    if (path.size() > 1) {
      mask(child, path.subList(1, path.size()), value);
      return;
    }
    // A number or a size no longer reads as it was written.
    JsonNode masked =
        child.isValueNode()
                && !child.asText().contains(value)
                && !child.asText().contains(Shown.MASK)
                && !path.equals(List.of("environment"))
            ? TextNode.valueOf(Shown.MASK)
            : texts(child, text -> text.replace(value, Shown.MASK));
    if (node instanceof ArrayNode items) {
      items.set(Integer.parseInt(key), masked);
    } else {
      ((ObjectNode) node).set(key, masked);
    }
  }

  private static JsonNode texts(JsonNode node, UnaryOperator<String> mask) {
    return Json.mapScalars(
        node,
        scalar -> {
          String text = mask.apply(Json.text(scalar));
          return text.equals(Json.text(scalar)) ? scalar : TextNode.valueOf(text);
        });
  }
}
