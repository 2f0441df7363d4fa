package dev.driftline.drift.secrets;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Masks a whole compose model, each value as the field that it is. */
public record ModelMasking(Secrets secrets) {
  /**
   * Top-level extensions are left out: they hold the same values again, under names of any kind.
   */
  public JsonNode model(JsonNode model) {
    ObjectNode masked = Json.object();
    model.forEachEntry((section, content) -> {
      if (section.equals("services")) {
        content.forEachEntry((name, service) ->
            masked.withObjectProperty(section).set(name, value(name, "", service)));
      } else if (!section.startsWith("x-")) {
        masked.set(section, value(null, section, content));
      }
    });
    return masked;
  }

  private JsonNode value(@Nullable String service, String field, JsonNode node) {
    if (node.isObject()) {
      ObjectNode masked = Json.object();
      node.forEachEntry((key, child) ->
          masked.set(key, value(service, field.isEmpty() ? key : field + "." + key, child)));
      return field.isEmpty() ? masked.removeNulls() : masked;
    }
    if (node.isArray()) {
      ArrayNode items =
          Json.array().addAll(node.valueStream().map(item -> value(service, field, item)).toList());
      // Some words are secret only by the word before them.
      List<String> words =
          field.matches("(.*\\.)?(command|entrypoint|test)")
              ? secrets.words(Json.strings(node))
              : List.of();
      for (int at = 0; at < words.size(); at++) {
        if (node.get(at).isTextual() && items.get(at).equals(node.get(at))) {
          items.set(at, words.get(at));
        }
      }
      return items;
    }
    String text = Json.text(node);
    if (text.isEmpty() || text.matches("secret://[\\w.-]+")) {
      return node;
    }
    String shown =
        Objects.requireNonNull(secrets.field(service, field, Shown.of(text), null).desired())
            .text();
    if (service == null
        && field.matches("(?s)secrets\\..*\\.(content|x-command|driver_opts\\..*)")) {
      shown = Shown.MASK;
    } else if (field.matches("(?s)(.*\\.)?(x-[^.]*|args|options)\\..*")) {
      shown = secrets.named(field.substring(field.lastIndexOf('.') + 1), shown);
    }
    return shown.equals(text) ? node : TextNode.valueOf(shown);
  }
}
