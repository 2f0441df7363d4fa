package dev.driftline.desired.compose.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.schema.Trait;
import dev.driftline.desired.compose.schema.Type;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The last stage: JSON in Compose's order, without the empty values that Compose leaves out. */
final class ModelWriter {
  private ModelWriter() {}

  static ObjectNode write(Node project) {
    return group(project, Shape.project());
  }

  static String jsonName(String attribute, Shape shape) {
    return shape.is(Trait.CAPITAL)
        ? Character.toUpperCase(attribute.charAt(0)) + attribute.substring(1)
        : attribute;
  }

  /** {@code shape} is null inside an extension. */
  private static JsonNode value(Node node, @Nullable Shape shape) {
    Shape element = shape == null ? null : shape.children().get(Shape.ELEMENT);
    return switch (node) {
      case Scalar scalar -> scalar(scalar.value());
      case Sequence sequence -> {
        ArrayNode array = Json.array();
        for (Node item : sequence.items()) {
          array.add(value(item, element));
        }
        yield array;
      }
      case Mapping mapping when shape != null && shape.type() == Type.GROUP ->
          group(mapping, shape);
      case Mapping mapping -> {
        ObjectNode object = Json.object();
        for (Map.Entry<String, Node> entry : new TreeMap<>(mapping.entries()).entrySet()) {
          object.set(entry.getKey(), value(entry.getValue(), element));
        }
        yield object;
      }
    };
  }

  private static JsonNode scalar(JsonNode value) {
    if (value instanceof POJONode date && date.getPojo() instanceof OffsetDateTime time) {
      return JsonNodeFactory.instance.textNode(DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time));
    }
    return value.isDouble() ? Casts.number(value.doubleValue()) : value;
  }

  private static ObjectNode group(Node node, Shape shape) {
    ObjectNode object = Json.object();
    for (Map.Entry<String, Shape> attribute : shape.children().entrySet()) {
      Shape inner = attribute.getValue();
      Node child = node.get(attribute.getKey());
      if (!child.isNull() && isPrinted(child, inner)) {
        object.set(jsonName(attribute.getKey(), inner), value(child, inner));
      } else if (inner.is(Trait.ALWAYS)) {
        object.set(jsonName(attribute.getKey(), inner), zero(inner));
      }
    }
    Map<String, JsonNode> extensions = new TreeMap<>();
    for (Map.Entry<String, Node> entry : node.entries().entrySet()) {
      if (Shape.isExtension(entry.getKey())) {
        extensions.put(entry.getKey(), value(entry.getValue(), null));
      }
    }
    return object.setAll(extensions);
  }

  private static boolean isPrinted(Node node, Shape shape) {
    if (shape.is(Trait.HIDDEN) || shape.is(Trait.KEPT)) {
      return shape.is(Trait.KEPT);
    }
    return switch (shape.type()) {
      case GROUP -> true;
      case MAP, LIST -> !node.entries().isEmpty() || !node.items().isEmpty();
      case TEXT, WORD, VALUE, MODE -> !node.text().isEmpty();
      case BOOLEAN -> node.value().asBoolean() != shape.is(Trait.OPT_OUT);
      case INTEGER, DECIMAL, COUNT, SIZE -> !node.text().equals("0");
      case DURATION -> !node.text().equals("0s");
    };
  }

  private static JsonNode zero(Shape shape) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (shape.type()) {
      case GROUP -> group(Scalar.ABSENT, shape);
      case MAP -> Json.object();
      case LIST -> nodes.nullNode();
      case TEXT -> nodes.textNode("");
      case SIZE -> nodes.textNode("0");
      default -> nodes.numberNode(0);
    };
  }
}
