package dev.driftline.feature.gpu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Json;
import dev.driftline.mode.api.Declared;
import dev.driftline.mode.compose.translate.DeviceRequests;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A claim on GPUs, however it was written.
 *
 * @param ids the devices that it names; empty when it asks for a count or for all
 * @param count {@link #ALL}, or how many
 * @param how the setting that makes it
 */
record Reservation(Vendor vendor, List<String> ids, int count, String how) {
  static final int ALL = -1;
  static final String GENERIC = "generic resource";

  private static final Pattern CDI_GPU = Pattern.compile("([\\w.-]+/[\\w.-]*gpu[\\w.-]*)=(.+)");
  private static final Pattern DEVICE_NODE = Pattern.compile("/dev/(dri(/.*)?|kfd|nvidia(\\d+))");
  private static final String VISIBLE = "NVIDIA_VISIBLE_DEVICES";
  private static final String ASSIGNED = "DOCKER_RESOURCE_";

  /** Whose names the IDs are. */
  enum Vendor {
    NVIDIA,
    AMD,
    OTHER;

    static Vendor of(String name) {
      String lower = name.toLowerCase(Locale.ROOT);
      // With no vendor named, the engine and swarm setups mean NVIDIA.
      if (lower.contains("nvidia") || lower.isEmpty() || lower.equals("gpu")) {
        return NVIDIA;
      }
      return lower.contains("amd") ? AMD : OTHER;
    }

    /** NVIDIA's IDs stand bare, as people know them. */
    String spell(String id) {
      return this == AMD ? "amd " + id : id;
    }
  }

  static List<Reservation> of(Container container) {
    Map<String, String> environment = new HashMap<>();
    for (JsonNode entry : container.config().path("Env")) {
      String text = entry.asText();
      int equals = text.indexOf('=');
      if (equals > 0 && (text.startsWith(VISIBLE) || text.startsWith(ASSIGNED))) {
        environment.put(text.substring(0, equals), text.substring(equals + 1));
      }
    }
    List<Reservation> assigned =
        environment.entrySet().stream()
            .filter(entry ->
                container.hasLabel("com.docker.swarm.task.id")
                    && entry.getKey().startsWith(ASSIGNED)
                    && isGpu(entry.getKey()))
            .map(entry -> assigned(entry.getKey().substring(ASSIGNED.length()), entry.getValue()))
            .toList();
    return assigned.isEmpty()
        ? of(container.hostConfig(), environment.getOrDefault(VISIBLE, ""))
        : assigned;
  }

  /** {@code image} may supply {@code NVIDIA_VISIBLE_DEVICES}, as CUDA's images do. */
  static List<Reservation> of(Declared stack, String service, LiveHost host) {
    JsonNode definition = stack.project().service(service);
    if (stack.mode().schedulesTasks()) {
      return definition
          .at("/deploy/resources/reservations/generic_resources")
          .valueStream()
          .map(resource -> resource.path("discrete_resource_spec"))
          .filter(spec -> isGpu(spec.path("kind").asText()) && spec.path("value").asInt() > 0)
          .map(spec ->
              new Reservation(
                  Vendor.of(spec.path("kind").asText()),
                  List.of(),
                  spec.path("value").asInt(),
                  GENERIC + " " + spec.path("kind").asText()))
          .toList();
    }
    ObjectNode hostConfig =
        Json.object()
            .put(
                "Runtime",
                definition
                    .path("runtime")
                    .asText(host.inventory().info().path("DefaultRuntime").asText()));
    DeviceRequests.addTo(hostConfig, definition);
    String fromImage =
        host.image(definition.path("image").asText()).stream()
            .flatMap(image -> image.config().path("Env").valueStream())
            .map(JsonNode::asText)
            .filter(entry -> entry.startsWith(VISIBLE + "="))
            .map(entry -> entry.substring(VISIBLE.length() + 1))
            .findFirst()
            .orElse("");
    return of(hostConfig, definition.path("environment").path(VISIBLE).asText(fromImage));
  }

  static boolean isGpu(String kind) {
    return kind.toLowerCase(Locale.ROOT).contains("gpu");
  }

  /** A swarm hands a task the IDs of named resources, or the number of unnamed ones. */
  static Reservation assigned(String kind, String value) {
    String how = GENERIC + " " + kind;
    return value.matches("\\d{1,4}")
        ? new Reservation(Vendor.of(kind), List.of(), Integer.parseInt(value), how)
        : listed(Vendor.of(kind), value, how);
  }

  boolean generic() {
    return how.startsWith(GENERIC);
  }

  /**
   * Whether it insists on this very device. The whole of /dev/dri and /dev/kfd are made for
   * sharing.
   */
  boolean pins(String id) {
    return !ids.isEmpty() && !generic() && !id.equals("/dev/dri") && !id.equals("/dev/kfd");
  }

  /** The same however it was written, as in {@code GPU 0} or {@code 2 GPUs}. */
  Stream<String> meaning() {
    if (generic() || ids.isEmpty()) {
      return Stream.of(count == ALL ? "all GPUs" : count + (count == 1 ? " GPU" : " GPUs"));
    }
    return ids.stream().map(id -> named(vendor.spell(id)));
  }

  static String named(String id) {
    return id.startsWith("/") || id.startsWith("GPU-") ? id : "GPU " + id;
  }

  private static List<Reservation> of(JsonNode hostConfig, String visible) {
    List<Reservation> found = new ArrayList<>();
    hostConfig.path("DeviceRequests").forEach(request -> found.addAll(requested(request)));
    // A request overwrites the variable.
    boolean byVariable =
        Json.text(hostConfig.path("Runtime")).startsWith("nvidia")
            && found.stream().noneMatch(each -> each.vendor() == Vendor.NVIDIA);
    if (byVariable && !visible.matches("|none|void")) {
      found.add(listed(Vendor.NVIDIA, visible.replace("nvidia.com/gpu=", ""), VISIBLE));
    }
    for (JsonNode device : hostConfig.path("Devices")) {
      Matcher node = DEVICE_NODE.matcher(device.path("PathOnHost").asText().replaceFirst("/$", ""));
      if (node.matches()) {
        found.add(
            node.group(3) == null
                ? listed(Vendor.OTHER, node.group(), "devices")
                : listed(Vendor.NVIDIA, node.group(3), "devices"));
      }
    }
    return found;
  }

  private static List<Reservation> requested(JsonNode request) {
    String driver = Json.text(request.path("Driver"));
    List<String> ids = Json.strings(request.path("DeviceIDs"));
    if (driver.equals("cdi")) {
      return ids.stream().flatMap(id -> cdi(id).stream()).toList();
    }
    boolean gpu =
        driver.equals("nvidia")
            || request
                .path("Capabilities")
                .valueStream()
                .flatMap(all -> Json.strings(all).stream())
                .anyMatch(
                    Set.of("gpu", "nvidia", "compute", "utility", "video", "graphics")::contains);
    int count = request.path("Count").asInt();
    if (!gpu || (ids.isEmpty() && count == 0)) {
      return List.of();
    }
    return List.of(
        ids.isEmpty()
            ? new Reservation(Vendor.of(driver), ids, Math.max(ALL, count), "device request")
            : listed(Vendor.of(driver), String.join(",", ids), "device request"));
  }

  static Optional<Reservation> cdi(String name) {
    Matcher parts = CDI_GPU.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    Vendor vendor = Vendor.of(parts.group(1));
    return Optional.of(listed(vendor, vendor == Vendor.OTHER ? name : parts.group(2), "CDI"));
  }

  private static Reservation listed(Vendor vendor, String list, String how) {
    List<String> ids =
        Arrays.stream(list.split(",", -1))
            .map(String::strip)
            .filter(id -> !id.isEmpty())
            .distinct()
            .toList();
    return ids.contains("all")
        ? new Reservation(vendor, List.of(), ALL, how)
        : new Reservation(vendor, ids, ids.size(), how);
  }
}
