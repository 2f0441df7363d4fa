package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.PodmanDefaults;
import dev.driftline.base.Json;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A container of Podman's as Docker would describe it, so that no default gets into a file. */
final class PodmanContainer {
  private PodmanContainer() {}

  static Container withoutDefaults(Container container, Inventory host) {
    PodmanDefaults defaults = new PodmanDefaults(container, host);
    ObjectNode json = container.json().deepCopy();
    ObjectNode config = json.withObjectProperty("Config");
    config.set(
        "Env",
        Json.array(
            Json.strings(config.path("Env")).stream()
                .filter(entry -> !defaults.addsVariable(entry))
                .toList()));
    removeIf(config, "StopSignal", "15");
    removeIf(config, "StopTimeout", "10");
    removeIf(config, "WorkingDir", "/");

    ObjectNode settings = json.withObjectProperty("HostConfig");
    subtract(settings, defaults.hostConfig());
    for (JsonNode limit : settings.path("Ulimits")) {
      String name = limit.path("Name").asText().replace("RLIMIT_", "");
      ((ObjectNode) limit).put("Name", name.toLowerCase(Locale.ROOT));
    }
    settings
        .path("PortBindings")
        .forEach(all -> all.forEach(each -> removeIf((ObjectNode) each, "HostIp", "0.0.0.0")));
    if (settings.path("Privileged").asBoolean()) {
      settings.remove(List.of("CapAdd", "CapDrop"));
      settings.set(
          "SecurityOpt",
          Json.array(Json.strings(settings.path("SecurityOpt")))
              .removeIf(option -> option.asText().equals("unmask=all")));
    }
    mounts(settings, host);
    if (json.at("/NetworkSettings/Networks") instanceof ObjectNode networks
        && networks.has("podman")) {
      networks.set("bridge", networks.remove("podman"));
    }
    return new Container(json);
  }

  private static void mounts(ObjectNode settings, Inventory host) {
    Set<String> shared =
        Json.strings(settings.path("VolumesFrom")).stream()
            .flatMap(parent -> host.container(parent.split(":", 2)[0]).stream())
            .flatMap(parent -> Json.strings(parent.hostConfig().path("Binds")).stream())
            .map(PodmanDefaults::plainBind)
            .collect(Collectors.toSet());
    settings.set(
        "Binds",
        Json.array(
            Json.strings(settings.path("Binds")).stream()
                .map(PodmanDefaults::plainBind)
                .filter(bind -> !shared.contains(bind))
                .toList()));
    if (settings.path("Tmpfs") instanceof ObjectNode tmpfs) {
      Json.stringMap(tmpfs)
          .forEach((target, options) ->
              tmpfs.put(
                  target, options.replaceAll(",?\\b(rprivate|nosuid|nodev|tmpcopyup)\\b", "")));
    }
  }

  private static void subtract(ObjectNode live, JsonNode usual) {
    usual.forEachEntry((key, value) -> {
      switch (live.path(key)) {
        case ObjectNode entries -> subtract(entries, value);
        case ArrayNode items -> items.removeIf(item -> value.valueStream().anyMatch(item::equals));
        default -> removeIf(live, key, value.asText());
      }
    });
  }

  private static void removeIf(ObjectNode holder, String key, String value) {
    if (holder.path(key).asText().equals(value)) {
      holder.remove(key);
    }
  }
}
