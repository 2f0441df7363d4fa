package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.JsonField;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a container gets where its file is silent. The image is the one that it runs, so a change of
 * image shows in that field alone.
 */
final class Defaults {
  static final Pattern SHORT_ID = Pattern.compile("[0-9a-f]{12}");

  private static final long SHM_SIZE = 64L << 20;
  private static final List<String> FROM_IMAGE =
      List.of(
          "Env",
          "Labels",
          "ExposedPorts",
          "Volumes",
          "Cmd",
          "Entrypoint",
          "Healthcheck",
          "User",
          "WorkingDir",
          "StopSignal");

  private Defaults() {}

  static ObjectNode of(Comparison comparison) {
    // With the image gone, any value that the file does not set may have come from it.
    JsonNode image =
        comparison
            .host()
            .imageOf(comparison.container())
            .map(Image::config)
            .orElse(comparison.container().config());
    ObjectNode body = Json.object();
    FROM_IMAGE.forEach(key -> JsonField.put(body, key, image.path(key)));
    Comparison.withCommands(body);
    command(body, comparison);
    fill(
        body,
        Json.object().put("User", "root").put("WorkingDir", "/").put("StopSignal", "SIGTERM"));
    fill(
        body.withObjectProperty("Healthcheck"),
        Json.object()
            .put("Interval", Duration.ofSeconds(30).toNanos())
            .put("Timeout", Duration.ofSeconds(30).toNanos())
            .put("StartInterval", Duration.ofSeconds(5).toNanos())
            .put("Retries", 3));
    body.put("StopTimeout", 10);
    names(body, comparison);
    MountCarrier.keptTargets(comparison).forEach(body.withObjectProperty("Volumes")::putObject);
    body.set("HostConfig", hostConfig(comparison));
    if (comparison.inventory().podman()) {
      Podman.addDefaults(body, comparison);
    }
    return body;
  }

  static String cgroupNamespace(Inventory host) {
    return host.info().path("CgroupVersion").asText().equals("2") ? "private" : "host";
  }

  /** The swap limit that the engine derives from a memory limit. */
  static long swap(Inventory host, long memory) {
    return host.info().path("SwapLimit").asBoolean(true) ? 2 * memory : -1;
  }

  private static void fill(ObjectNode target, ObjectNode fallbacks) {
    fallbacks.forEachEntry((key, value) -> {
      String set = Json.text(target.path(key));
      if (set.isEmpty() || (value.isNumber() && set.equals("0"))) {
        target.set(key, value);
      }
    });
  }

  /** An entrypoint drops the image's command. Where entrypoints differ, that is the one cause. */
  private static void command(ObjectNode body, Comparison comparison) {
    JsonNode declared = comparison.desired().at("/Entrypoint");
    JsonNode wanted = declared.isArray() ? declared : body.path("Entrypoint");
    JsonNode liveCommand = comparison.live().at("/Cmd");
    boolean sameEntrypoint =
        Objects.equals(
            Formats.command(wanted), Formats.command(comparison.live().at("/Entrypoint")));
    boolean overrides = comparison.inventory().podman() ? declared.isArray() : !declared.isEmpty();
    if (sameEntrypoint ? overrides : liveCommand.isEmpty()) {
      body.putArray("Cmd");
    }
  }

  /** These are made up for each container, so any that the engine might have made up will do. */
  private static void names(ObjectNode body, Comparison comparison) {
    Side live = comparison.live();
    String hostname = Json.text(live.at("/Hostname"));
    boolean parents = live.host("NetworkMode").asText().startsWith("container:");
    boolean onHost =
        Stream.of("NetworkMode", "UTSMode").anyMatch(k -> live.host(k).asText().equals("host"));
    if (parents
        || SHORT_ID.matcher(hostname).matches()
        || (onHost && hostname.equals(comparison.inventory().info().path("Name").asText()))) {
      body.put("Hostname", hostname);
    }
    if (parents) {
      body.set("Domainname", live.at("/Domainname"));
    }
    String name = comparison.container().name();
    String prefix = comparison.stack().project().name();
    String service = comparison.service().name();
    String usual = prefix + "-" + service + "-" + comparison.container().number();
    boolean generated =
        name.equals(usual)
            || name.matches(Pattern.quote(prefix) + "[-_]" + Pattern.quote(service) + "[-_]\\d+");
    body.put("Name", generated ? name : usual);
  }

  private static ObjectNode hostConfig(Comparison comparison) {
    Inventory host = comparison.inventory();
    ObjectNode config =
        Json.object()
            .put("ShmSize", SHM_SIZE)
            .put("IpcMode", "private")
            .put("CgroupnsMode", cgroupNamespace(host))
            .put("VolumeDriver", "local")
            .put("Runtime", host.info().path("DefaultRuntime").asText())
            .put("Isolation", Json.text(host.info().path("Isolation")));
    config.putObject("LogConfig").put("Type", host.info().path("LoggingDriver").asText());
    config.putObject("RestartPolicy").put("Name", "no");
    // Swap follows either side's memory limit, so a changed limit is one difference, not two.
    long swap = comparison.live().host("MemorySwap").asLong();
    long liveMemory = comparison.live().host("Memory").asLong();
    long memory = comparison.desired().host("Memory").asLong();
    boolean follows = swap == swap(host, liveMemory) || (liveMemory == 0 && swap <= 0);
    return config.put("MemorySwap", follows ? swap : swap(host, memory));
  }
}
