package dev.driftline.desired.compose.tree;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.syntax.GoText;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A value on its way through the stages. Up to {@link Typing} trees share branches and must not be
 * changed; the stages after it edit its fresh tree in place.
 */
public sealed interface Node {
  Trace trace();

  default JsonNode value() {
    return MissingNode.getInstance();
  }

  default List<Node> items() {
    return List.of();
  }

  default Map<String, Node> entries() {
    return Map.of();
  }

  /** Never null, so that look-ups chain. */
  default Node get(String key) {
    return entries().getOrDefault(key, Scalar.ABSENT);
  }

  default boolean has(String key) {
    return entries().containsKey(key);
  }

  /** Null or absent. */
  default boolean isNull() {
    return this instanceof Scalar && (value().isNull() || value().isMissingNode());
  }

  /** A scalar as Compose would turn it into text; empty for anything else. */
  default String text() {
    JsonNode value = value();
    if (value instanceof POJONode date && date.getPojo() instanceof OffsetDateTime time) {
      return GoText.of(time);
    }
    return value.isDouble() ? GoText.of(value.doubleValue()) : Json.text(value);
  }

  /** Gives this mapping a value that no file spells out, unless it has one. */
  default void imply(String key, String text) {
    entries().putIfAbsent(key, Scalar.of(text, trace().implied()));
  }

  default void imply(String key, boolean flag) {
    entries().putIfAbsent(key, Scalar.of(flag, trace().implied()));
  }

  /** The mapping under a key, which is added if it is null or absent. */
  default Node open(String key) {
    if (get(key).isNull()) {
      entries().put(key, Mapping.empty(has(key) ? get(key).trace() : trace().implied()));
    }
    return get(key);
  }

  /** Text, a number, a boolean, a date or null. */
  record Scalar(JsonNode value, Trace trace) implements Node {
    public static final Scalar ABSENT =
        new Scalar(
            MissingNode.getInstance(),
            Trace.of(new Origin(Path.of(""), 0), Path.of(""), List.of()).implied());

    public static Scalar of(String text, Trace trace) {
      return new Scalar(TextNode.valueOf(text), trace);
    }

    public static Scalar of(boolean flag, Trace trace) {
      return new Scalar(BooleanNode.valueOf(flag), trace);
    }

    public static Scalar nothing(Trace trace) {
      return new Scalar(NullNode.getInstance(), trace);
    }
  }

  /** A list. */
  record Sequence(List<Node> items, Trace trace) implements Node {}

  /**
   * Entries by key.
   *
   * @param listed whether Compose holds these as a list of {@code KEY=value}, which changes what
   *     {@code !reset} and {@code include} do with them
   */
  record Mapping(Map<String, Node> entries, Trace trace, boolean listed) implements Node {
    public static Mapping empty(Trace trace) {
      return new Mapping(new LinkedHashMap<>(), trace, false);
    }

    /** A copy whose own entries can be changed. */
    public static Mapping copyOf(Node node) {
      return new Mapping(
          new LinkedHashMap<>(node.entries()),
          node.trace(),
          node instanceof Mapping mapping && mapping.listed());
    }

    public Mapping with(String key, Node value) {
      entries.put(key, value);
      return this;
    }
  }
}
