package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Addresses;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Exposed and published ports. */
final class PortRequests {
  private static final Pattern RANGE = Pattern.compile("(\\d{1,5})(?:-(\\d{1,5}))?(?:/(\\w*))?");
  private static final int HIGHEST_PORT = 65_535;

  private PortRequests() {}

  static ObjectNode exposed(ServiceSource source) {
    ObjectNode exposed = Json.object();
    source.get("ports").forEach(port -> exposed.putObject(key(port)));
    for (String written : Json.strings(source.get("expose"))) {
      Matcher range = RANGE.matcher(written);
      int first = range.matches() ? Integer.parseInt(range.group(1)) : -1;
      int last = first < 0 || range.group(2) == null ? first : Integer.parseInt(range.group(2));
      if (first < 0 || last < first || last > HIGHEST_PORT) {
        throw source.refusal(
            "expose", "exposes \"" + written + "\", which is not a port or range.");
      }
      for (int port = first; port <= last; port++) {
        exposed.putObject(key(port, Objects.toString(range.group(3), "")));
      }
    }
    return exposed;
  }

  static ObjectNode bindings(ServiceSource source) {
    ObjectNode bindings = Json.object();
    for (JsonNode port : source.get("ports")) {
      if (source.context().inventory().podman() && port.path("published").asText().contains("-")) {
        throw source.refusal(
            "ports", "publishes one port on a range of host ports, which Podman cannot do.");
      }
      bindings
          .withArrayProperty(key(port))
          .addObject()
          .put("HostIp", Addresses.canonical(port.path("host_ip").asText()))
          .put("HostPort", port.path("published").asText());
    }
    return bindings;
  }

  private static String key(JsonNode port) {
    return key(port.path("target").asInt(), port.path("protocol").asText());
  }

  private static String key(int port, String protocol) {
    return port + "/" + (protocol.isEmpty() ? "tcp" : protocol.toLowerCase(Locale.ROOT));
  }
}
