package dev.driftline.mode.compose.translate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compose's {@code config-hash} of a network or volume: SHA-256 of its JSON as Go prints it. It has
 * to be exact, since Compose offers to re-create a volume whose hash differs.
 */
final class ResourceHashes {
  private static final Pattern ESCAPED_DIFFERENTLY =
      Pattern.compile("\\\\u\\p{XDigit}{4}|\\\\.|[<>&\\x{2028}\\x{2029}]");

  private ResourceHashes() {}

  static String network(JsonNode network) {
    ObjectNode ipam = pick(network.path("ipam"), "driver");
    for (JsonNode pool : network.at("/ipam/config")) {
      ipam.withArrayProperty("config")
          .add(pick(pool, "subnet", "gateway", "ip_range", "aux_addresses"));
    }
    ipam.setAll(pick(network.path("ipam"), "options"));
    ObjectNode hashed = pick(network, "name", "driver", "driver_opts").set("ipam", ipam);
    hashed.setAll(
        pick(
            network, "external", "internal", "attachable", "labels", "enable_ipv4", "enable_ipv6"));
    return hash(hashed);
  }

  static String volume(JsonNode volume) {
    ObjectNode hashed = pick(volume, "name").put("driver", volume.path("driver").asText("local"));
    hashed.setAll(pick(volume, "driver_opts", "external", "labels"));
    return hash(hashed);
  }

  /** The attributes in this order, each mapping sorted by the bytes of its keys. */
  private static ObjectNode pick(JsonNode from, String... attributes) {
    ObjectNode picked = Json.object();
    for (String attribute : attributes) {
      JsonNode value = from.path(attribute);
      if (value.isObject()) {
        Map<String, String> sorted =
            new TreeMap<>(
                Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned));
        sorted.putAll(Json.stringMap(value));
        picked.set(attribute, Json.object(sorted));
      } else if (!value.isMissingNode()) {
        picked.set(attribute, value);
      }
    }
    return picked;
  }

  private static String hash(ObjectNode hashed) {
    return Hashes.sha256(
        ESCAPED_DIFFERENTLY
            .matcher(Json.compact(hashed))
            .replaceAll(match -> Matcher.quoteReplacement(asGoEscapes(match.group()))));
  }

  private static String asGoEscapes(String text) {
    return text.length() == 1
        ? "\\u" + HexFormat.of().toHexDigits(text.charAt(0))
        : text.toLowerCase(Locale.ROOT);
  }
}
