package dev.driftline.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.live.Container;
import dev.driftline.live.Inventory;
import dev.driftline.live.Timestamps;
import dev.driftline.model.Json;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reasons why a difference may come from the engine, where a sync could not end it. */
final class Caveats {
  static final String MAY_BE_DEFAULT =
      "The file does not set it, and it may be a default of the daemon, which the engine does not show.";

  private static final String DISCARDED =
      "This host does not support it, so the engine discards it.";

  static final Field.Caveat WINDOWS_ONLY =
      discardedIf(scene -> !scene.inventory().info().path("OSType").asText().equals("windows"));

  static final Field.Caveat CGROUP_V1_ONLY =
      discardedIf(scene -> scene.inventory().info().path("CgroupVersion").asText().equals("2"));

  static final Field.Caveat THROTTLING =
      discardedIf(scene -> {
        JsonNode info = scene.inventory().info();
        return Stream.of("SecurityOptions", "Warnings")
            .flatMap(key -> Json.strings(info.path(key)).stream())
            .anyMatch(text -> text.matches(".*(name=rootless|blkio throttle|io\\.max).*"));
      });

  /** The daemon merges its ulimits into every container's as it is inspected. */
  static final Field.Caveat ULIMIT =
      (scene, key, declared) ->
          because(
              !declared
                  && scene.inventory().containers().stream()
                      .map(other -> other.hostConfig().path("Ulimits"))
                      .allMatch(
                          all -> all.valueStream().map(Formats::ulimitName).anyMatch(key::equals)),
              MAY_BE_DEFAULT);

  /** The daemon gives its log options to containers of its own driver, and cache options to all. */
  static final Field.Caveat LOG_OPTION =
      (scene, key, declared) -> {
        JsonNode driver = scene.live().host("LogConfig").path("Type");
        boolean inherits =
            key.startsWith("cache-")
                || driver.equals(scene.inventory().info().path("LoggingDriver"));
        Predicate<JsonNode> lacksIt =
            other ->
                other.at("/LogConfig/Type").equals(driver)
                    && !other.at("/LogConfig/Config").has(key);
        return because(!declared && inherits && !witnessed(scene, lacksIt), MAY_BE_DEFAULT);
      };

  static final Field.Caveat SHM_SIZE =
      (scene, key, declared) ->
          because(
              !declared
                  && !witnessed(
                      scene,
                      other ->
                          other.path("ShmSize").asLong()
                              == scene.defaults().host("ShmSize").asLong()),
              MAY_BE_DEFAULT);

  /** Only Podman has a default for this. */
  static final Field.Caveat PIDS_LIMIT =
      (scene, key, declared) ->
          because(
              !declared
                  && scene.inventory().podman()
                  && !witnessed(
                      scene,
                      other ->
                          other.path("PidsLimit").asLong()
                              == scene.defaults().host("PidsLimit").asLong())
                  && !scene.live().host("Annotations").has("io.podman.annotations.pids-limit"),
              MAY_BE_DEFAULT);

  static final Field.Caveat IPC =
      (scene, key, declared) ->
          because(
              !declared
                  && scene.live().host("IpcMode").asText().matches("shareable|private")
                  && !witnessed(
                      scene,
                      other -> other.path("IpcMode").equals(scene.defaults().host("IpcMode"))),
              MAY_BE_DEFAULT);

  static final Field.Caveat CGROUP =
      (scene, key, declared) -> {
        String usual = Defaults.cgroupNamespace(scene.inventory());
        return because(
            !declared
                && !witnessed(scene, other -> other.path("CgroupnsMode").asText().equals(usual)),
            MAY_BE_DEFAULT);
      };

  static final Field.Caveat PROXY =
      (scene, key, declared) ->
          because(
              !declared && isClientProxy(scene, key),
              "The Docker client that made the container adds its proxy settings like this.");

  private Caveats() {}

  /** A client sets each proxy variable in both cases, so one alone came from a file. */
  static boolean isClientProxy(Scene scene, String name) {
    Set<String> names =
        scene
            .live()
            .at("/Env")
            .valueStream()
            .map(Formats::variableName)
            .collect(Collectors.toSet());
    return name.matches("(?i)(https?|ftp|no|all)_proxy")
        && names.contains(name.toUpperCase(Locale.ROOT))
        && names.contains(name.toLowerCase(Locale.ROOT));
  }

  /** For a limit whose support the engine's {@code /info} states. */
  static Field.Caveat needs(String infoFlag) {
    return discardedIf(scene -> !scene.inventory().info().path(infoFlag).asBoolean(true));
  }

  static Field.Caveat needsApi(int minor) {
    return discardedIf(scene -> !scene.inventory().speaks(minor));
  }

  /** For a limit whose support shows only in that some container has it. */
  static Field.Caveat needsExample(String hostConfigKey) {
    return (scene, key, declared) ->
        because(
            declared
                && scene.inventory().containers().stream()
                    .map(other -> other.hostConfig().path(hostConfigKey))
                    .allMatch(value -> value.isEmpty() && value.asLong() == 0),
            "No container here has it. The engine discards it where the kernel lacks support.");
  }

  /** The default bridge is made anew each time that the daemon starts. */
  static boolean sinceDaemonStarted(Inventory host, Instant time) {
    return host.network("bridge")
        .filter(bridge -> time.isAfter(Timestamps.read(bridge.json().path("Created"))))
        .isPresent();
  }

  /** Whether a container that was made under the same or newer daemon settings shows otherwise. */
  private static boolean witnessed(Scene scene, Predicate<JsonNode> hostConfigShowsOtherwise) {
    Inventory host = scene.inventory();
    return host.containers().stream()
        .filter(other -> hostConfigShowsOtherwise.test(other.hostConfig()))
        .map(Container::created)
        .anyMatch(
            time -> time.isAfter(scene.container().created()) || sinceDaemonStarted(host, time));
  }

  private static Field.Caveat discardedIf(Predicate<Scene> unsupported) {
    return (scene, key, declared) -> because(declared && unsupported.test(scene), DISCARDED);
  }

  private static Optional<String> because(boolean applies, String reason) {
    return applies ? Optional.of(reason) : Optional.empty();
  }
}
