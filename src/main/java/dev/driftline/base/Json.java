package dev.driftline.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** JSON trees without an {@code ObjectMapper}, which is slow to start. */
public final class Json {
  private static final JsonFactory STREAMS = new JsonFactory();
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private static final int SMALL = 100;

  /**
   * Recent texts by their hash, as a fleet's containers repeat most of theirs. Races do no harm.
   */
  private static final @Nullable TextNode[] RECENT = new TextNode[4096];

  private static final int LONGEST_SHARED = 256;

  private Json() {}

  public static ObjectNode object() {
    return NODES.objectNode();
  }

  public static ArrayNode array() {
    return NODES.arrayNode();
  }

  public static ArrayNode array(Collection<String> items) {
    ArrayNode array = array();
    items.forEach(array::add);
    return array;
  }

  public static ObjectNode object(Map<String, String> entries) {
    ObjectNode object = object();
    entries.forEach(object::put);
    return object;
  }

  public static <T> ArrayNode array(Collection<T> items, Function<T, ? extends JsonNode> toJson) {
    return array().addAll(items.stream().map(toJson).toList());
  }

  /** A copy in which each scalar is what {@code change} makes of it. */
  public static JsonNode mapScalars(JsonNode node, UnaryOperator<JsonNode> change) {
    if (node.isObject()) {
      ObjectNode copy = object();
      node.forEachEntry((key, value) -> copy.set(key, mapScalars(value, change)));
      return copy;
    }
    return node.isArray()
        ? array(node.valueStream().toList(), item -> mapScalars(item, change))
        : change.apply(node);
  }

  /** The text of a scalar; empty when the node is absent or null. */
  public static String text(JsonNode node) {
    return node.isNull() ? "" : node.asText();
  }

  /** An array's items as text; empty when the node is absent or null. */
  public static List<String> strings(JsonNode array) {
    if (array.isEmpty()) {
      return List.of();
    }
    List<String> items = new ArrayList<>(array.size());
    for (JsonNode item : array) {
      items.add(text(item));
    }
    return Collections.unmodifiableList(items);
  }

  /** An object's entries as text, in order; empty when the node is absent or null. */
  public static Map<String, String> stringMap(JsonNode object) {
    Map<String, String> entries = new LinkedHashMap<>();
    object.properties().forEach(entry -> entries.put(entry.getKey(), text(entry.getValue())));
    return entries;
  }

  /** Empty input gives a missing node. */
  public static JsonNode parse(byte[] bytes) throws IOException {
    try (JsonParser parser = STREAMS.createParser(bytes)) {
      return parser.nextToken() == null ? MissingNode.getInstance() : read(parser);
    }
  }

  public static JsonNode parse(String text) throws IOException {
    return parse(text.getBytes(UTF_8));
  }

  public static String compact(JsonNode node) {
    return print(node, false);
  }

  public static String pretty(JsonNode node) {
    return print(node, true);
  }

  private static JsonNode read(JsonParser parser) throws IOException {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, JsonNode> entries = new SmallMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
          parser.nextToken();
          entries.put(key, read(parser));
          if (entries.size() == SMALL && entries instanceof SmallMap) {
            entries = new LinkedHashMap<>(entries);
          }
        }
        yield new ObjectNode(NODES, entries);
      }
      case START_ARRAY -> {
        ArrayNode array = array();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(read(parser));
        }
        yield array;
      }
      case VALUE_STRING -> shared(parser.getText());
      case VALUE_NUMBER_INT ->
          switch (parser.getNumberType()) {
            case INT -> NODES.numberNode(parser.getIntValue());
            case LONG -> NODES.numberNode(parser.getLongValue());
            default -> NODES.numberNode(parser.getBigIntegerValue());
          };
      case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> NODES.nullNode();
      default -> throw new JsonParseException(parser, "not a JSON value");
    };
  }

  private static TextNode shared(String text) {
    if (text.length() > LONGEST_SHARED) {
      return NODES.textNode(text);
    }
    int slot = Math.floorMod(text.hashCode(), RECENT.length);
    TextNode node = RECENT[slot];
    if (node == null || !node.textValue().equals(text)) {
      node = NODES.textNode(text);
      RECENT[slot] = node;
    }
    return node;
  }

  private static String print(JsonNode node, boolean pretty) {
    StringWriter text = new StringWriter();
    try (JsonGenerator out = STREAMS.createGenerator(text)) {
      if (pretty) {
        DefaultIndenter indent = new DefaultIndenter("  ", "\n");
        Separators separators =
            Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        out.setPrettyPrinter(
            new DefaultPrettyPrinter(separators)
                .withObjectIndenter(indent)
                .withArrayIndenter(indent));
      }
      write(node, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonNode node, JsonGenerator out) throws IOException {
    switch (node.getNodeType()) {
      case OBJECT -> {
        out.writeStartObject();
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
          out.writeFieldName(entry.getKey());
          write(entry.getValue(), out);
        }
        out.writeEndObject();
      }
      case ARRAY -> {
        out.writeStartArray();
        for (JsonNode item : node) {
          write(item, out);
        }
        out.writeEndArray();
      }
      case NUMBER -> out.writeNumber(node.asText());
      case BOOLEAN -> out.writeBoolean(node.asBoolean());
      case NULL, MISSING -> out.writeNull();
      default -> out.writeString(node.asText());
    }
  }

  /** What lies at these keys and list indexes; a missing node if nothing does. */
  public static JsonNode at(JsonNode root, List<String> path) {
    JsonNode node = root;
    for (String key : path) {
      node =
          node.isArray() && key.matches("\\d{1,9}")
              ? node.path(Integer.parseInt(key))
              : node.path(key);
    }
    return node;
  }
}
