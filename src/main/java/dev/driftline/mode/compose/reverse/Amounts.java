package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.time.Duration;
import java.util.Locale;

/** The engine's numbers as a person writes them. */
final class Amounts {
  private Amounts() {}

  static JsonNode bytes(JsonNode count) {
    for (int power = 3; power > 0; power--) {
      long unit = 1L << (10 * power);
      if (count.asLong() > 0 && count.asLong() % unit == 0) {
        return new TextNode(count.asLong() / unit + "kmg".substring(power - 1, power));
      }
    }
    return count;
  }

  static JsonNode duration(JsonNode nanos) {
    return new TextNode(
        Duration.ofNanos(nanos.asLong())
            .toString()
            .substring("PT".length())
            .toLowerCase(Locale.ROOT));
  }
}
