package dev.driftline.desired.compose.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.schema.Syntax;
import dev.driftline.desired.compose.schema.Trait;
import dev.driftline.desired.compose.schema.Type;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import dev.driftline.desired.compose.tree.Where;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that the merged tree is complete, and copies it with every value in its final type. */
final class Typing {
  private Typing() {}

  static Node apply(Node node, Shape shape, Where where) {
    if (node.isNull()) {
      return nothing(node, shape, where);
    }
    return switch (node) {
      case Mapping mapping -> mapping(mapping, shape, where);
      case Sequence sequence -> sequence(sequence, shape, where);
      case Scalar scalar -> {
        JsonNode value = Casts.cast(scalar, shape, where);
        // Compose prints a single limit of 0 as it prints two.
        boolean noLimits = shape.syntax() == Syntax.ULIMIT && value.asLong() == 0;
        yield noLimits ? Mapping.empty(node.trace()) : new Scalar(value, node.trace());
      }
    };
  }

  private static Node nothing(Node node, Shape shape, Where where) {
    if (!shape.is(Trait.NULLABLE)) {
      throw where.fault(node, "is empty, but must be " + shape.type().description());
    }
    boolean becomesText =
        (shape.type() == Type.VALUE || shape.type() == Type.WORD) && !shape.is(Trait.KEPT);
    return becomesText ? Scalar.of("", node.trace()) : node;
  }

  private static Node mapping(Mapping mapping, Shape shape, Where where) {
    if (shape.type() == Type.GROUP) {
      for (Map.Entry<String, Shape> attribute : shape.children().entrySet()) {
        if (attribute.getValue().is(Trait.REQUIRED) && !mapping.has(attribute.getKey())) {
          throw where.fault(mapping, "needs the attribute \"" + attribute.getKey() + "\"");
        }
      }
    }
    Mapping typed = Mapping.copyOf(mapping);
    for (Map.Entry<String, Node> entry : typed.entries().entrySet()) {
      Shape inner = shape.under(entry.getKey());
      if (inner != null) {
        entry.setValue(apply(entry.getValue(), inner, where.then(entry.getKey())));
      }
    }
    return typed;
  }

  private static Node sequence(Sequence sequence, Shape shape, Where where) {
    List<Node> items = new ArrayList<>();
    Set<JsonNode> seen = new HashSet<>();
    for (Node item : sequence.items()) {
      if (item.isNull()) {
        throw where.fault(item, "has an empty item");
      }
      if (shape.is(Trait.UNIQUE) && !seen.add(item.value())) {
        throw where.fault(item, "lists this item twice");
      }
      if (shape.syntax() == Syntax.HOSTS) {
        items.addAll(hostEntries(item, where));
      } else {
        items.add(apply(item, shape.element(), where));
      }
    }
    if (shape.syntax() == Syntax.HOSTS) {
      items.sort(Comparator.comparing(Node::text));
    }
    return new Sequence(items, sequence.trace());
  }

  /** One {@code host=address} for each address. */
  private static List<Node> hostEntries(Node item, Where where) {
    String text = item.text();
    int split = text.indexOf(text.contains("=") ? '=' : ':');
    if (split <= 0 || text.lastIndexOf(':', split - 1) >= 0) {
      throw where.fault(item, "must list HOST=ADDRESS or HOST:ADDRESS");
    }
    List<Node> entries = new ArrayList<>();
    for (String address : text.substring(split + 1).split(",", -1)) {
      boolean bracketed = address.length() > 2 && address.startsWith("[") && address.endsWith("]");
      entries.add(
          Scalar.of(
              text.substring(0, split)
                  + "="
                  + (bracketed ? address.substring(1, address.length() - 1) : address),
              item.trace()));
    }
    return entries;
  }
}
