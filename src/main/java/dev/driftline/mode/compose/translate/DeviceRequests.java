package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.util.List;
import java.util.regex.Pattern;

/** Device nodes, CDI devices and GPUs. */
public final class DeviceRequests {
  private static final Pattern CDI_NAME =
      Pattern.compile("[A-Za-z][\\w.-]*/[A-Za-z][\\w.-]*=[\\w.:-]+");

  private DeviceRequests() {}

  public static void addTo(ObjectNode hostConfig, JsonNode service) {
    ArrayNode requests = Json.array();
    for (JsonNode device : service.at("/deploy/resources/reservations/devices")) {
      requests.add(request(device, List.of()));
    }
    ArrayNode cdiNames = Json.array();
    for (JsonNode device : service.path("devices")) {
      String source = device.path("source").asText();
      if (source.equals(device.path("target").asText()) && CDI_NAME.matcher(source).matches()) {
        cdiNames.add(source);
      } else {
        hostConfig.withArrayProperty("Devices").add(node(device));
      }
    }
    if (!cdiNames.isEmpty()) {
      requests.addObject().put("Driver", "cdi").set("DeviceIDs", cdiNames);
    }
    service.path("gpus").forEach(gpu -> requests.add(request(gpu, List.of("gpu"))));
    if (!requests.isEmpty()) {
      hostConfig.set("DeviceRequests", requests);
    }
    hostConfig.setAll(new Body(service).copy("DeviceCgroupRules", "device_cgroup_rules").json());
  }

  private static ObjectNode node(JsonNode device) {
    return new Body(device)
        .copy("PathOnHost", "source")
        .copy("PathInContainer", "target")
        .copy("CgroupPermissions", "permissions")
        .json();
  }

  private static ObjectNode request(JsonNode device, List<String> implied) {
    ObjectNode request =
        new Body(device)
            .copy("Driver", "driver")
            .number("Count", "count")
            .copy("DeviceIDs", "device_ids")
            .copy("Options", "options")
            .json();
    ArrayNode capabilities = request.putArray("Capabilities").addArray();
    device.path("capabilities").forEach(capabilities::add);
    implied.forEach(capabilities::add);
    return request;
  }
}
