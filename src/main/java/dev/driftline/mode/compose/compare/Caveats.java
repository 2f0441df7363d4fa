package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Timestamps;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Formats;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reasons why a difference may come from the engine, where a sync could not end it. */
public final class Caveats {
  public static final String MAY_BE_DEFAULT =
      "The file does not set it, and it may be a default of the daemon, which the engine does not show.";

  private static final String DISCARDED =
      "This host does not support it, so the engine discards it.";

  static final Field.Caveat WINDOWS_ONLY =
      discardedIf(
          comparison -> !comparison.inventory().info().path("OSType").asText().equals("windows"));

  static final Field.Caveat CGROUP_V1_ONLY =
      discardedIf(
          comparison -> comparison.inventory().info().path("CgroupVersion").asText().equals("2"));

  static final Field.Caveat THROTTLING =
      discardedIf(comparison -> {
        JsonNode info = comparison.inventory().info();
        return Stream.of("SecurityOptions", "Warnings")
            .flatMap(key -> Json.strings(info.path(key)).stream())
            .anyMatch(text -> text.matches(".*(name=rootless|blkio throttle|io\\.max).*"));
      });

  /** The daemon merges its ulimits into every container's as it is inspected. */
  static final Field.Caveat ULIMIT =
      (comparison, key, declared) ->
          because(
              !declared
                  && comparison.inventory().containers().stream()
                      .map(other -> other.hostConfig().path("Ulimits"))
                      .allMatch(
                          all -> all.valueStream().map(Formats::ulimitName).anyMatch(key::equals)),
              MAY_BE_DEFAULT);

  /** The daemon gives its log options to containers of its own driver, and cache options to all. */
  static final Field.Caveat LOG_OPTION =
      (comparison, key, declared) -> {
        JsonNode driver = comparison.live().host("LogConfig").path("Type");
        boolean inherits =
            key.startsWith("cache-")
                || driver.equals(comparison.inventory().info().path("LoggingDriver"));
        Predicate<JsonNode> lacksIt =
            other ->
                other.at("/LogConfig/Type").equals(driver)
                    && !other.at("/LogConfig/Config").has(key);
        return because(!declared && inherits && !witnessed(comparison, lacksIt), MAY_BE_DEFAULT);
      };

  static final Field.Caveat SHM_SIZE =
      (comparison, key, declared) ->
          because(
              !declared
                  && !witnessed(
                      comparison,
                      other ->
                          other.path("ShmSize").asLong()
                              == comparison.defaults().host("ShmSize").asLong()),
              MAY_BE_DEFAULT);

  /** Only Podman has a default for this. */
  static final Field.Caveat PIDS_LIMIT =
      (comparison, key, declared) ->
          because(
              !declared
                  && comparison.inventory().podman()
                  && !witnessed(
                      comparison,
                      other ->
                          other.path("PidsLimit").asLong()
                              == comparison.defaults().host("PidsLimit").asLong())
                  && !comparison.live().host("Annotations").has("io.podman.annotations.pids-limit"),
              MAY_BE_DEFAULT);

  static final Field.Caveat IPC =
      (comparison, key, declared) ->
          because(
              !declared
                  && comparison.live().host("IpcMode").asText().matches("shareable|private")
                  && !witnessed(
                      comparison,
                      other -> other.path("IpcMode").equals(comparison.defaults().host("IpcMode"))),
              MAY_BE_DEFAULT);

  static final Field.Caveat CGROUP =
      (comparison, key, declared) -> {
        String usual = Defaults.cgroupNamespace(comparison.inventory());
        return because(
            !declared
                && !witnessed(
                    comparison, other -> other.path("CgroupnsMode").asText().equals(usual)),
            MAY_BE_DEFAULT);
      };

  /** Variables that a client adds, and that a replacement keeps. */
  static final Field.Caveat ADDED_VARIABLE =
      (comparison, key, declared) ->
          because(
                  !declared && isClientProxy(comparison, key),
                  "The Docker client that made the container adds its proxy settings like this.")
              .or(() ->
                  because(
                      !declared && !comparison.stack().providersOf(comparison.service()).isEmpty(),
                      "It may come from a provider that the service depends on."));

  private Caveats() {}

  /** A client sets each proxy variable in both cases, so one alone came from a file. */
  private static boolean isClientProxy(Comparison comparison, String name) {
    Set<String> names =
        comparison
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
    return discardedIf(comparison -> !comparison.inventory().info().path(infoFlag).asBoolean(true));
  }

  static Field.Caveat needsApi(int minor) {
    return discardedIf(comparison -> !comparison.inventory().speaks(minor));
  }

  /** For a limit whose support shows only in that some container has it. */
  static Field.Caveat needsExample(String hostConfigKey) {
    return (comparison, key, declared) ->
        because(
            declared
                && comparison.inventory().containers().stream()
                    .map(other -> other.hostConfig().path(hostConfigKey))
                    .allMatch(value -> value.isEmpty() && value.asLong() == 0),
            "No container here has it. The engine discards it where the kernel lacks support.");
  }

  /** The default bridge is made anew each time that the daemon starts. */
  public static boolean sinceDaemonStarted(Inventory host, Instant time) {
    return host.network("bridge")
        .filter(bridge -> time.isAfter(Timestamps.read(bridge.json().path("Created"))))
        .isPresent();
  }

  /** Whether a container that was made under the same or newer daemon settings shows otherwise. */
  private static boolean witnessed(
      Comparison comparison, Predicate<JsonNode> hostConfigShowsOtherwise) {
    Inventory host = comparison.inventory();
    return host.containers().stream()
        .filter(other -> hostConfigShowsOtherwise.test(other.hostConfig()))
        .map(Container::created)
        .anyMatch(time ->
            time.isAfter(comparison.container().created()) || sinceDaemonStarted(host, time));
  }

  private static Field.Caveat discardedIf(Predicate<Comparison> unsupported) {
    return (comparison, key, declared) ->
        because(declared && unsupported.test(comparison), DISCARDED);
  }

  private static Optional<String> because(boolean applies, String reason) {
    return applies ? Optional.of(reason) : Optional.empty();
  }
}
