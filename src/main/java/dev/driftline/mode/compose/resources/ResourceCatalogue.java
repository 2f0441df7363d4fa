package dev.driftline.mode.compose.resources;

import static dev.driftline.mode.compose.resources.ResourceField.mapping;
import static dev.driftline.mode.compose.resources.ResourceField.single;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.compare.Catalogue;
import dev.driftline.mode.compose.compare.Caveats;
import dev.driftline.mode.compose.compare.PodmanCaveats;
import dev.driftline.mode.compose.translate.DesiredResource;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields of networks and volumes that are compared. */
public final class ResourceCatalogue {
  /** Options that the engine or a driver writes by itself. */
  private static final Pattern ASSIGNED =
      Pattern.compile(
          "com\\.docker\\.network\\.(enable_ipv[46]|driver\\.overlay\\.vxlanid_list|windowsshim\\..*)|isolate");

  private static final ResourceField LABELS =
      mapping("labels.*", Catalogue::isUsersLabel, "/Labels");

  public static final List<ResourceField> VOLUME =
      List.of(
          single("driver", "/Driver", ResourceCatalogue::plugin).orElse("local"),
          mapping("driver_opts.*", _ -> true, "/DriverOpts", "/Options"),
          LABELS);

  private ResourceCatalogue() {}

  public static List<ResourceField> network(DesiredResource desired, Network live, Inventory host) {
    JsonNode declaredOptions = desired.request().path("Options");
    AddressPools pools = new AddressPools(desired, live, host);
    return List.of(
        single("driver", "/Driver", ResourceCatalogue::plugin).orElse("bridge"),
        mapping(
                "driver_opts.*",
                key -> declaredOptions.has(key) || !ASSIGNED.matcher(key).matches(),
                "/Options")
            .unless((key, declared) ->
                declared && host.podman()
                    ? Optional.of(PodmanCaveats.NOT_SHOWN)
                    : mayBeDefault(
                        !declared, live, host, other -> !other.path("Options").has(key))),
        single("internal", "/Internal", Formats::flag),
        single("attachable", "/Attachable", Formats::flag)
            .unless((key, declared) ->
                Optional.of("Podman has no such setting.").filter(_ -> host.podman())),
        single("enable_ipv4", "/EnableIPv4", ResourceCatalogue::setting)
            .orElse("true")
            .unless((key, declared) ->
                Optional.of("It needs Docker Engine 28.").filter(_ -> !host.speaks(48))),
        single("enable_ipv6", "/EnableIPv6", ResourceCatalogue::setting)
            .orElse(declaredOptions.path("com.docker.network.enable_ipv6").asText("false"))
            .unless((key, declared) ->
                mayBeDefault(
                    !declared, live, host, other -> !other.path("EnableIPv6").asBoolean())),
        single("ipam.driver", "/IPAM/Driver", ResourceCatalogue::plugin).orElse("default"),
        single("ipam.config", "/IPAM/Config", pools::format)
            .unless((key, declared) ->
                Optional.of("Podman does not report ip_range or aux_addresses.")
                    .filter(_ -> host.podman() && pools.sameSubnets())),
        mapping("ipam.options.*", key -> !(host.podman() && key.equals("driver")), "/IPAM/Options"),
        LABELS);
  }

  private static @Nullable Value plugin(JsonNode name) {
    return Json.text(name).isEmpty() ? null : Value.of(name.asText().replaceFirst(":latest$", ""));
  }

  private static @Nullable Value setting(JsonNode flag) {
    return flag.isBoolean() ? Value.of(flag.asText()) : null;
  }

  /** A daemon can give every new network options. Another network may show that it does not. */
  private static Optional<String> mayBeDefault(
      boolean undeclared, Network live, Inventory host, Predicate<JsonNode> showsOtherwise) {
    Instant created = Timestamps.read(live.json().path("Created"));
    boolean witnessed =
        host.networks().stream()
            .map(Network::json)
            .filter(other -> other.path("Driver").equals(live.json().path("Driver")))
            .filter(other -> !other.path("Name").asText().equals("bridge"))
            .filter(showsOtherwise)
            .map(other -> Timestamps.read(other.path("Created")))
            .anyMatch(time -> time.isAfter(created) || Caveats.sinceDaemonStarted(host, time));
    return undeclared && !witnessed ? Optional.of(Caveats.MAY_BE_DEFAULT) : Optional.empty();
  }
}
