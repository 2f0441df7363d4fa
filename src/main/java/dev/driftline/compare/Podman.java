package dev.driftline.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** How Podman's Docker API describes a container differently from how it was asked for. */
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
  private static final Set<String> VARIABLES =
      Set.of("container", "HOME", "HOSTNAME", "TERM", "PATH");
  private static final int PIDS_LIMIT = 2048;

  private Podman() {}

  static void addDefaults(ObjectNode body, Scene scene) {
    Side live = scene.live();
    live.at("/Env")
        .valueStream()
        .filter(entry -> VARIABLES.contains(Formats.variableName(entry)))
        .forEach(body.withArrayProperty("Env")::add);
    ObjectNode host = body.withObjectProperty("HostConfig");
    host.put("IpcMode", live.host("IpcMode").asText().equals("private") ? "private" : "shareable");
    host.put("PidMode", "private").put("UTSMode", "private");
    host.put("PidsLimit", PIDS_LIMIT);
    for (String key : List.of("Runtime", "CgroupParent", "OomScoreAdj", "Annotations")) {
      Slots.put(host, key, live.host(key));
    }
    if (live.host("NanoCpus").asLong() > 0) {
      Stream.of("CpuPeriod", "CpuQuota").forEach(key -> Slots.put(host, key, live.host(key)));
    }
  }

  /** Podman lists only what goes beyond the capabilities that it grants anyway. */
  static Stream<String> added(List<String> add) {
    return add.stream().filter(name -> !GRANTED.contains(name));
  }

  static Stream<String> dropped(List<String> add, List<String> drop) {
    return GRANTED.stream()
        .filter(name -> (drop.contains("ALL") || drop.contains(name)) && !add.contains(name));
  }
}
