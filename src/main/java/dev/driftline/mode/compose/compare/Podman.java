package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.PodmanDefaults;
import dev.driftline.drift.fields.Formats;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The values that Podman gives a container where its request is silent, and its capabilities. */
final class Podman {
  private static final Set<String> GRANTED =
      Set.of(
          "CHOWN",
          "DAC_OVERRIDE",
          "FOWNER",
          "FSETID",
          "KILL",
          "NET_BIND_SERVICE",
          "SETFCAP",
          "SETGID",
          "SETPCAP",
          "SETUID",
          "SYS_CHROOT");

  /** A list with all of these is how Podman spells out {@code ALL}. */
  private static final Set<String> SIGNS_OF_ALL =
      Set.of("AUDIT_READ", "BLOCK_SUSPEND", "LEASE", "MAC_OVERRIDE", "SYS_PACCT", "WAKE_ALARM");

  private Podman() {}

  static void addDefaults(ObjectNode body, Comparison comparison) {
    PodmanDefaults usual = new PodmanDefaults(comparison.container(), comparison.inventory());
    List<String> fromImage = body.path("Env").valueStream().map(Formats::variableName).toList();
    comparison
        .live()
        .at("/Env")
        .valueStream()
        .filter(entry ->
            usual.addsVariable(entry.asText()) && !fromImage.contains(Formats.variableName(entry)))
        .forEach(body.withArrayProperty("Env")::add);
    body.withObjectProperty("HostConfig").setAll(usual.hostConfig());
  }

  /** Podman lists only what goes beyond the capabilities that it grants anyway. */
  static Stream<String> added(List<String> add) {
    return add.contains("ALL") || add.containsAll(SIGNS_OF_ALL)
        ? Stream.of("ALL")
        : add.stream().filter(name -> !GRANTED.contains(name));
  }

  static Stream<String> dropped(List<String> add, List<String> drop) {
    return GRANTED.stream()
        .filter(name -> (drop.contains("ALL") || drop.contains(name)) && !add.contains(name));
  }
}
