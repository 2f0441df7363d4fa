package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Addresses;
import java.time.Duration;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fills a request from a part of the model. What the model does not set is left out. */
public final class Body {
  private static final Pattern DURATION_PART = Pattern.compile("([\\d.]+)(h|ms|m|s|ns|.s)");
  private static final Map<String, Long> NANOS =
      Map.of(
          "h", 3_600_000_000_000L,
          "m", 60_000_000_000L,
          "s", 1_000_000_000L,
          "ms", 1_000_000L,
          "ns", 1L);
  private static final long NANOS_PER_MICROSECOND = 1_000;

  private final JsonNode model;
  private final ObjectNode json = Json.object();

  public Body(JsonNode model) {
    this.model = model;
  }

  public ObjectNode json() {
    return json;
  }

  /** {@code attribute} may be nested, as in {@code logging/driver}. A later value wins. */
  public Body copy(String key, String attribute) {
    return map(key, attribute, JsonNode::deepCopy);
  }

  /** For byte counts, which the model holds as text. */
  public Body number(String key, String attribute) {
    return map(key, attribute, value -> json.numberNode(value.asLong()));
  }

  Body address(String key, String attribute) {
    return map(key, attribute, value -> json.textNode(Addresses.canonical(value.asText())));
  }

  Body addresses(String key, String attribute) {
    return each(key, attribute, value -> json.textNode(Addresses.canonical(value.asText())));
  }

  Body macAddress() {
    return map("MacAddress", "mac_address", value -> json.textNode(Addresses.mac(value.asText())));
  }

  public Body nanos(String key, String attribute) {
    return map(key, attribute, value -> json.numberNode(duration(value).toNanos()));
  }

  /** A mapping as {@code KEY=value} items; a variable with no value is a bare key. */
  public Body environment() {
    return map(
        "Env",
        "environment",
        variables ->
            Json.array(
                variables
                    .propertyStream()
                    .map(e ->
                        e.getKey() + (e.getValue().isNull() ? "" : "=" + e.getValue().asText()))
                    .toList()));
  }

  public Body ulimits() {
    return map("Ulimits", "ulimits", limits -> Json.array(limits.properties(), Body::ulimit));
  }

  private static ObjectNode ulimit(Map.Entry<String, JsonNode> named) {
    JsonNode limit = named.getValue();
    return Json.object()
        .put("Name", named.getKey())
        .put("Soft", limit.path("soft").asLong(limit.asLong()))
        .put("Hard", limit.path("hard").asLong(limit.asLong()));
  }

  public static Body healthcheck(JsonNode check) {
    return new Body(check)
        .copy("Test", "test")
        .nanos("Interval", "interval")
        .nanos("Timeout", "timeout")
        .nanos("StartPeriod", "start_period")
        .nanos("StartInterval", "start_interval");
  }

  public Body each(String key, String attribute, Function<JsonNode, JsonNode> convert) {
    return map(
        key, attribute, items -> Json.array().addAll(items.valueStream().map(convert).toList()));
  }

  public Body map(String key, String attribute, Function<JsonNode, JsonNode> convert) {
    JsonNode value = attribute.indexOf('/') < 0 ? model.path(attribute) : model.at("/" + attribute);
    if (!value.isMissingNode() && !value.isNull()) {
      json.set(key, convert.apply(value));
    }
    return this;
  }

  /** Reads the model's spelling, such as {@code 1m30s}. */
  static Duration duration(JsonNode written) {
    long nanos = 0;
    for (Matcher part = DURATION_PART.matcher(written.asText()); part.find(); ) {
      long unit = NANOS.getOrDefault(part.group(2), NANOS_PER_MICROSECOND);
      nanos += Math.round(Double.parseDouble(part.group(1)) * unit);
    }
    return Duration.ofNanos(written.asText().startsWith("-") ? -nanos : nanos);
  }
}
