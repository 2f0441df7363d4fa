package dev.driftline.desired.compose.tree;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import java.util.Map;

/** Caps the work of one load, which includes, extends, ranges and variables can multiply. */
public final class Budget {
  private static final int MAX_VALUES = 500_000;
  private static final int MAX_CHARACTERS = 24_000_000;
  private static final int MAX_CHAIN = 64;

  private long values;
  private long characters;

  public void spend(long moreValues, long moreCharacters, Origin origin) {
    values += moreValues;
    characters += moreCharacters;
    if (values > MAX_VALUES || characters > MAX_CHARACTERS) {
      throw new InputException(
          origin,
          "with its includes, extends, port ranges and variables expanded, the project passes the limit of "
              + MAX_VALUES
              + " values or "
              + MAX_CHARACTERS
              + " characters.");
    }
  }

  /** Counts one more copy of a tree. */
  public void spendOnCopy(Node node, Origin origin) {
    spend(1, node.value().asText().length(), origin);
    for (Node item : node.items()) {
      spendOnCopy(item, origin);
    }
    for (Map.Entry<String, Node> entry : node.entries().entrySet()) {
      spend(0, entry.getKey().length(), origin);
      spendOnCopy(entry.getValue(), origin);
    }
  }

  public static void checkDepth(int depth, String what, Origin origin) {
    if (depth > MAX_CHAIN) {
      throw new InputException(
          origin, what + " are nested deeper than the limit of " + MAX_CHAIN + ".");
    }
  }
}
