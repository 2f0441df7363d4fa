package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** GPUs, or else other devices. A CDI name counts as a GPU when it says so. */
record DeviceSlot(boolean gpus) implements Slot {
  private static final String REQUESTS = "/HostConfig/DeviceRequests";

  @Override
  public Map<String, Value> read(Side side) {
    if (side.host("Devices").isEmpty() && side.at(REQUESTS).isEmpty()) {
      return Map.of();
    }
    List<String> items = new ArrayList<>();
    if (!gpus) {
      side.host("Devices").forEach(device -> items.add(node(device)));
    }
    requests(side.at(REQUESTS)).filter(this::isOurs).map(DeviceSlot::request).forEach(items::add);
    String text = items.stream().sorted().collect(Collectors.joining("; "));
    // With no driver named, the engine picks NVIDIA's.
    String meaning =
        items.stream()
            .map(item -> item.replace(", driver nvidia", ""))
            .sorted()
            .collect(Collectors.joining(";"));
    return items.isEmpty() ? Map.of() : Map.of("", Value.of(text, meaning));
  }

  @Override
  public void copy(String key, Side from, ObjectNode request) {
    ArrayNode requests = Json.array();
    requests(request.at(REQUESTS)).filter(each -> !isOurs(each)).forEach(requests::add);
    requests(from.at(REQUESTS)).filter(this::isOurs).forEach(requests::add);
    JsonField.putAt(request, REQUESTS, requests);
    if (!gpus) {
      JsonField.putAt(request, "/HostConfig/Devices", from.host("Devices"));
    }
  }

  private boolean isOurs(JsonNode request) {
    return gpus == (!isCdi(request) || request(request).contains("gpu"));
  }

  private static boolean isCdi(JsonNode request) {
    return request.path("Driver").asText().equals("cdi");
  }

  /** With one request for each CDI name, however they were grouped. */
  private static Stream<JsonNode> requests(JsonNode requests) {
    return requests
        .valueStream()
        .flatMap(each ->
            isCdi(each)
                ? each.path("DeviceIDs").valueStream().map(DeviceSlot::cdi)
                : Stream.of(each));
  }

  private static JsonNode cdi(JsonNode name) {
    return Json.object().put("Driver", "cdi").set("DeviceIDs", Json.array().add(name));
  }

  private static String node(JsonNode device) {
    String source = device.path("PathOnHost").asText();
    String target = Json.text(device.path("PathInContainer"));
    String written = Json.text(device.path("CgroupPermissions"));
    String access =
        Stream.of("r", "w", "m").filter(written::contains).collect(Collectors.joining());
    return source
        + ":"
        + (target.isEmpty() ? source : target)
        + (access.matches("|rwm") ? "" : ":" + access);
  }

  private static String request(JsonNode request) {
    String ids = sorted(Json.strings(request.path("DeviceIDs")).stream());
    if (isCdi(request)) {
      return ids;
    }
    long count = request.path("Count").asLong();
    String capabilities =
        sorted(
            request.path("Capabilities").valueStream().flatMap(all -> Json.strings(all).stream()));
    return Stream.of(
            ids.isEmpty() ? (count < 0 ? "all" : "count " + count) : "device_ids " + ids,
            "driver " + Json.text(request.path("Driver")),
            "capabilities " + (capabilities.equals("gpu") ? "" : capabilities),
            "options " + sorted(Formats.pairs(request.path("Options"))))
        .filter(part -> !part.endsWith(" "))
        .collect(Collectors.joining(", "));
  }

  private static String sorted(Stream<String> items) {
    return items.distinct().sorted().collect(Collectors.joining(" "));
  }
}
