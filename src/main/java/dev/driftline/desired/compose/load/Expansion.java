package dev.driftline.desired.compose.load;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.compose.schema.Identity;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.schema.Syntax;
import dev.driftline.desired.compose.schema.Trait;
import dev.driftline.desired.compose.schema.Type;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Where;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Checks a document's keys and kinds of value, and rewrites it in the long syntax. */
final class Expansion {
  private static final Pattern NAME = Pattern.compile("[a-zA-Z0-9._-]+");

  private final ShortSyntax shortSyntax;

  Expansion(Sources sources) {
    this.shortSyntax = new ShortSyntax(sources);
  }

  /** Nulls pass, since an earlier file may fill them. */
  Node expand(Node written, Shape shape, Where where) {
    if (written.isNull()) {
      return written;
    }
    Node node = shortSyntax.lengthen(written, shape, where);
    if (node instanceof Mapping mapping
        && (shape.type() == Type.GROUP || shape.type() == Type.MAP)) {
      return mapping(mapping, shape, where);
    }
    if (node instanceof Sequence && shape.type() == Type.LIST) {
      List<Node> items = new ArrayList<>();
      for (Node item : node.items()) {
        items.add(expand(item, shape.element(), where));
      }
      return new Sequence(
          shape.identity() == Identity.TEXT ? items : Merge.distinct(items, shape), node.trace());
    }
    if (node instanceof Scalar && accepts(shape, node.value())) {
      return node;
    }
    throw where.fault(node, mismatch(node, shape));
  }

  private Node mapping(Mapping mapping, Shape shape, Where where) {
    Mapping expanded = Mapping.copyOf(mapping);
    for (Map.Entry<String, Node> entry : expanded.entries().entrySet()) {
      String key = entry.getKey();
      Node value = entry.getValue();
      Shape inner = shape.under(key);
      if (shape.is(Trait.NAMED) && !NAME.matcher(key).matches()) {
        throw where.fault(
            value,
            "has the name \"" + key + "\", but a name may hold only letters, digits and ._-");
      }
      if (inner != null) {
        entry.setValue(expand(value, inner, where.then(key)));
      } else if (!Shape.isExtension(key) && !shape.is(Trait.OPEN)) {
        throw where.fault(
            value,
            "has no attribute \""
                + key
                + "\"."
                + Suggestions.didYouMean(key, shape.children().keySet()));
      }
    }
    return expanded;
  }

  private static boolean accepts(Shape shape, JsonNode value) {
    return switch (shape.type()) {
      case GROUP -> shape.syntax() == Syntax.ULIMIT;
      case MAP, LIST -> false;
      case TEXT, DURATION -> value.isTextual();
      case WORD -> !value.isBoolean();
      case VALUE -> true;
      case BOOLEAN -> value.isTextual() || value.isBoolean();
      case INTEGER, DECIMAL, SIZE, MODE, COUNT ->
          value.isTextual()
              ? !shape.is(Trait.UNQUOTED)
              : value.isNumber() && !shape.is(Trait.QUOTED);
    };
  }

  private static String mismatch(Node node, Shape shape) {
    String expected = "must be " + shape.type().description();
    if (node instanceof Scalar && (shape.type() == Type.TEXT || shape.type() == Type.WORD)) {
      return expected + ". Put the value in quotes";
    }
    if (node instanceof Scalar && shape.is(Trait.UNQUOTED)) {
      return expected + ", without quotes";
    }
    return switch (shape.syntax()) {
      case NAMES, DEPENDENCIES, PAIRS, HOSTS -> "must be a mapping or a list";
      case SINGLE, COMMAND, TEST -> "must be text or a list";
      default -> shape.shorthand().isEmpty() ? expected : "must be text or a mapping";
    };
  }
}
