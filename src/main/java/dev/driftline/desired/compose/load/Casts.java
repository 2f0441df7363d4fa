package dev.driftline.desired.compose.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.schema.Trait;
import dev.driftline.desired.compose.schema.Type;
import dev.driftline.desired.compose.syntax.Durations;
import dev.driftline.desired.compose.syntax.Sizes;
import dev.driftline.desired.compose.syntax.SyntaxException;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Where;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Turns a scalar into the value that Compose prints for its attribute. */
final class Casts {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?(\\d{1,40}\\.?\\d{0,40}|\\.\\d{1,40})([eE][-+]?\\d{1,3})?");

  private Casts() {}

  static JsonNode cast(Node scalar, Shape shape, Where where) {
    JsonNode value;
    try {
      value = converted(scalar, shape.type());
    } catch (SyntaxException e) {
      throw where.fault(scalar, e.getMessage() + blankHint(scalar));
    } catch (IllegalArgumentException e) {
      Type expected = shape.type() == Type.GROUP ? Type.INTEGER : shape.type();
      throw where.fault(scalar, "must be " + expected.description() + blankHint(scalar));
    }
    List<String> choices = shape.choices();
    if (!choices.isEmpty() && !choices.contains(value.asText())) {
      throw where.fault(
          scalar,
          "must be one of "
              + String.join(", ", choices)
              + "."
              + Suggestions.didYouMean(value.asText(), choices));
    }
    if (shape.is(Trait.UNSIGNED) && value.asLong() < 0) {
      throw where.fault(scalar, "must not be negative");
    }
    List<Integer> range = shape.range();
    if (!range.isEmpty()
        && (value.asDouble() < range.getFirst() || value.asDouble() > range.getLast())) {
      throw where.fault(scalar, "must be from " + range.getFirst() + " to " + range.getLast());
    }
    return value;
  }

  /** A number of the type that parsing Compose's JSON would give. */
  static JsonNode number(double value) {
    return value == Math.rint(value) && Math.abs(value) < 0x1p63
        ? whole((long) value)
        : NODES.numberNode(value);
  }

  private static JsonNode converted(Node scalar, Type type) {
    JsonNode value = scalar.value();
    String text = scalar.text();
    return switch (type) {
      case TEXT, WORD, VALUE, MAP, LIST -> value.isTextual() ? value : NODES.textNode(text);
      case BOOLEAN -> NODES.booleanNode(flag(text));
      case INTEGER, GROUP -> whole(integer(scalar, 10));
      case COUNT -> whole(text.equalsIgnoreCase("all") ? -1 : integer(scalar, 10));
      case DECIMAL -> number(singlePrecision(text));
      case SIZE -> NODES.textNode(String.valueOf(value.isDouble() ? 0 : Sizes.parse(text)));
      case DURATION -> NODES.textNode(Durations.format(Durations.parse(text)));
      case MODE -> NODES.textNode("0" + Long.toString(integer(scalar, 8), 8));
    };
  }

  private static JsonNode whole(long value) {
    return value == (int) value ? NODES.numberNode((int) value) : NODES.numberNode(value);
  }

  private static long integer(Node scalar, int radixOfText) {
    return scalar.value().isNumber()
        ? scalar.value().asLong()
        : Long.parseLong(scalar.text(), radixOfText);
  }

  /** Compose holds decimals in 32 bits, and prints the shortest digits that give them back. */
  private static double singlePrecision(String text) {
    if (!DECIMAL.matcher(text).matches() || !Float.isFinite(Float.parseFloat(text))) {
      throw new NumberFormatException();
    }
    return Double.parseDouble(Float.toString(Float.parseFloat(text)));
  }

  private static boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "y", "yes", "on" -> true;
      case "false", "n", "no", "off" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static String blankHint(Node scalar) {
    return scalar.trace().uses().stream()
        .filter(use -> use.resolution() == VariableUse.Resolution.BLANK)
        .map(use -> ". The variable " + use.variable() + " is not set")
        .findFirst()
        .orElse("");
  }
}
