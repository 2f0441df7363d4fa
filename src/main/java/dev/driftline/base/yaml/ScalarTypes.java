package dev.driftline.base.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.math.BigInteger;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Types unquoted scalars as Compose's YAML library does: YAML 1.2, plus 1.1's numbers. */
final class ScalarTypes {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final int LONGEST_NUMBER = 400;
  private static final Pattern INTEGER =
      Pattern.compile("([-+]?)(?:0[xX]([0-9a-fA-F]+)|0[bB]([01]+)|0[oO]?([0-7]+)|(0|[1-9][0-9]*))");
  private static final int[] RADIX_OF_GROUP = {0, 0, 16, 2, 8, 10};
  private static final Pattern FLOAT =
      Pattern.compile("[-+]?(\\.[0-9]+|[0-9]+(\\.[0-9]*)?)([eE][-+]?[0-9]+)?");

  private ScalarTypes() {}

  static YamlNode.Type of(String plain) {
    return switch (plain) {
      case "", "~", "null", "Null", "NULL" -> YamlNode.Type.NULL;
      case "true", "True", "TRUE", "false", "False", "FALSE" -> YamlNode.Type.BOOLEAN;
      default -> numberType(plain);
    };
  }

  static JsonNode value(String text, YamlNode.Type type) {
    return switch (type) {
      case STRING -> NODES.textNode(text);
      case NULL -> NODES.nullNode();
      case BOOLEAN -> NODES.booleanNode(Boolean.parseBoolean(text));
      case FLOAT -> NODES.numberNode(Double.parseDouble(text.replace("_", "")));
      case INTEGER -> narrowest(integer(text.replace("_", "")).orElseThrow());
    };
  }

  private static YamlNode.Type numberType(String plain) {
    if ("+-.0123456789".indexOf(plain.charAt(0)) < 0 || plain.length() > LONGEST_NUMBER) {
      return YamlNode.Type.STRING;
    }
    String digits = plain.replace("_", "");
    if (!digits.equals("-0") && integer(digits).isPresent()) {
      return YamlNode.Type.INTEGER;
    }
    boolean isFloat =
        FLOAT.matcher(digits).matches() && Double.isFinite(Double.parseDouble(digits));
    return isFloat ? YamlNode.Type.FLOAT : YamlNode.Type.STRING;
  }

  private static Optional<BigInteger> integer(String digits) {
    Matcher number = INTEGER.matcher(digits);
    if (!number.matches()) {
      return Optional.empty();
    }
    int group = 2;
    while (number.group(group) == null) {
      group++;
    }
    BigInteger value = new BigInteger(number.group(1) + number.group(group), RADIX_OF_GROUP[group]);
    return Optional.of(value).filter(v -> v.bitLength() <= (v.signum() < 0 ? 63 : 64));
  }

  private static JsonNode narrowest(BigInteger value) {
    if (value.bitLength() < Integer.SIZE) {
      return NODES.numberNode(value.intValue());
    }
    return value.bitLength() < Long.SIZE
        ? NODES.numberNode(value.longValue())
        : NODES.numberNode(value);
  }
}
