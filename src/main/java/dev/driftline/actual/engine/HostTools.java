package dev.driftline.actual.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Helper containers that run the host's own programs, and so need no image and no registry. The
 * host's root is mounted read-only, and the container's {@code /bin} and the like are links into
 * it.
 */
public final class HostTools {
  public static final String ROOT = "/host";
  private static final List<String> LINKED =
      List.of("bin", "sbin", "lib", "lib32", "lib64", "usr", "nix", "etc/alternatives");
  private static final String PATH =
      "PATH=/usr/sbin:/usr/bin:/sbin:/bin:/nix/var/nix/profiles/system/sw/bin";

  private static final Duration STARTS_WITHIN = Duration.ofMinutes(2);

  private HostTools() {}

  /** A create request, to which the caller may add labels and mounts. */
  public static ObjectNode request(String purpose, List<String> command) {
    ObjectNode body = Json.object().put("User", "0:0").put("NetworkDisabled", true);
    body.set("Entrypoint", Json.array(command));
    body.set("Env", Json.array(List.of(PATH)));
    body.putObject("Labels").put(DriftlineLabels.HELPER, purpose);
    ObjectNode host =
        body.putObject("HostConfig").put("NetworkMode", "none").put("UsernsMode", "host");
    host.set("SecurityOpt", Json.array(List.of("label=disable")));
    host.putArray("Mounts")
        .addObject()
        .put("Type", "bind")
        .put("Source", "/")
        .put("Target", ROOT)
        .put("ReadOnly", true);
    return body;
  }

  /** Makes a container that was created from such a request ready to start. */
  public static void link(Engine engine, String id) {
    Archives.putLinks(
        engine,
        id,
        LINKED.stream()
            .collect(
                Collectors.toMap(
                    name -> name, name -> (name.contains("/") ? ".." : ".") + ROOT + "/" + name)));
  }

  /**
   * Removes helpers that were never started, as Driftline was killed. They cannot remove
   * themselves.
   */
  public static void sweep(Engine engine, String purpose) {
    String filter =
        "{\"label\":[\"%s=%s\"],\"status\":[\"created\"]}"
            .formatted(DriftlineLabels.HELPER, purpose);
    for (JsonNode left :
        engine.get(ApiPath.of("/containers/json").with("all", "1").with("filters", filter))) {
      Instant hostsNow = Timestamps.read(engine.get(ApiPath.of("/info")).path("SystemTime"));
      if (left.path("Created").asLong() < hostsNow.minus(STARTS_WITHIN).getEpochSecond()) {
        new Markers(engine, "helper").remove(left.path("Id").asText());
      }
    }
  }
}
