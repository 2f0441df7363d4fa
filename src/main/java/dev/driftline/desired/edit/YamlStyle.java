package dev.driftline.desired.edit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.base.yaml.YamlNode;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes values in the manner of a file: its indentation, its line ends, and JSON's quotes. */
record YamlStyle(boolean json, String indentStep, String lineEnd) {
  /** One spelling for each meaning, for comparing trees. */
  static final YamlStyle CANONICAL = new YamlStyle(true, "", "");

  private static final Pattern PLAIN = Pattern.compile("([A-Za-z_/]|\\.{1,2}/|~/)[\\w./@-]*");
  private static final Pattern PLAIN_URL = Pattern.compile("[a-z]+://[\\w./@:-]*\\w");
  private static final Pattern KEYWORD = Pattern.compile("(?i)true|false|null|yes|no|on|off|y|n");

  /** As a tree in which numbers and booleans keep their spelling. */
  static JsonNode tree(YamlNode node) {
    return switch (node) {
      case YamlNode.Scalar scalar ->
          switch (scalar.type()) {
            case STRING, NULL -> scalar.value();
            case INTEGER, FLOAT, BOOLEAN -> new POJONode(scalar.text());
          };
      case YamlNode.Sequence list -> Json.array(list.items(), YamlStyle::tree);
      case YamlNode.Mapping mapping -> {
        ObjectNode object = Json.object();
        mapping.entries().forEach((key, entry) -> object.set(key, tree(entry.value())));
        yield object;
      }
    };
  }

  /** On one line. */
  String flow(JsonNode value) {
    return switch (value.getNodeType()) {
      case OBJECT ->
          value
              .propertyStream()
              .map(entry -> flowEntry(entry.getKey(), entry.getValue()))
              .collect(Collectors.joining(", ", "{", "}"));
      case ARRAY -> value.valueStream().map(this::flow).collect(Collectors.joining(", ", "[", "]"));
      case STRING -> scalar(value.asText());
      default -> value.asText();
    };
  }

  String flowEntry(String key, JsonNode value) {
    return scalar(key) + ": " + flow(value);
  }

  /** The lines of a mapping's entries, each after a line end. */
  String block(JsonNode mapping, String indent) {
    StringBuilder lines = new StringBuilder();
    mapping.forEachEntry((key, value) ->
        lines
            .append(lineEnd)
            .append(indent)
            .append(
                takesLines(value)
                    ? scalar(key) + ":" + block(value, indent + indentStep)
                    : flowEntry(key, value)));
    return lines.toString();
  }

  static boolean takesLines(JsonNode value) {
    return value.isObject() && !value.isEmpty();
  }

  private String scalar(String text) {
    boolean plain =
        (PLAIN.matcher(text).matches() || PLAIN_URL.matcher(text).matches())
            && !KEYWORD.matcher(text).matches();
    return plain && !json ? text : Json.compact(new TextNode(text));
  }
}
