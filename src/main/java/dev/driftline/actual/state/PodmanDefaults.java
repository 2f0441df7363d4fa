package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What Podman fills in where a request is silent. Unlike Docker, it reports these as if set. */
public record PodmanDefaults(Container container, Inventory host) {
  private static final int PIDS_LIMIT = 2048;
  private static final long SHM_SIZE = 65_536_000;
  private static final Pattern ANNOTATION =
      Pattern.compile("(io\\.(podman|container|kubernetes)|org\\.(opencontainers|systemd))\\..*");

  /** The {@code HostConfig} that the container would have if its request had set nothing. */
  public ObjectNode hostConfig() {
    JsonNode live = container.hostConfig();
    ObjectNode usual =
        Json.object()
            .put(
                "IpcMode",
                live.path("IpcMode").asText().equals("private") ? "private" : "shareable")
            .put("PidMode", "private")
            .put("UTSMode", "private")
            .put("PidsLimit", PIDS_LIMIT)
            .put("ShmSize", SHM_SIZE);
    copy(usual, "Runtime", "CgroupParent");
    if (Json.strings(host.info().path("SecurityOptions")).contains("name=rootless")) {
      copy(usual, "OomScoreAdj"); // that of the user's session
    }
    if (live.path("NanoCpus").asLong() > 0) {
      copy(usual, "CpuPeriod", "CpuQuota");
    }
    ObjectNode annotations = usual.putObject("Annotations");
    live.path("Annotations")
        .propertyStream()
        .filter(entry -> ANNOTATION.matcher(entry.getKey()).matches())
        .forEach(entry -> annotations.set(entry.getKey(), entry.getValue()));
    live.path("Ulimits")
        .valueStream()
        .filter(limit -> limit.path("Name").asText().matches("RLIMIT_(NOFILE|NPROC)"))
        .filter(limit -> limit.path("Soft").equals(limit.path("Hard")))
        .forEach(usual.putArray("Ulimits")::add);
    // Its /info need not name the log driver, which is one of these two.
    boolean journal = live.at("/LogConfig/Type").asText().equals("journald");
    usual.putObject("LogConfig").put("Type", journal ? "journald" : "json-file");
    return usual;
  }

  /** Whether Podman adds this {@code KEY=value} where neither request nor image has the key. */
  public boolean addsVariable(String entry) {
    return entry.matches("container=podman|TERM=xterm|HOME=.*|PATH=/usr/local/sbin:.*:/bin")
        || entry.equals("HOSTNAME=" + container.config().path("Hostname").asText());
  }

  /** A bind as Docker would write it, without the options that Podman adds to each. */
  public static String plainBind(String bind) {
    return bind.replaceAll("(?<=[:,])(rw|r?private|r?bind|nosuid|nodev|exec|tmpcopyup)(,|$)", "")
        .replaceFirst("[:,]$", "");
  }

  private void copy(ObjectNode usual, String... keys) {
    Stream.of(keys)
        .filter(container.hostConfig()::hasNonNull)
        .forEach(key -> usual.set(key, container.hostConfig().path(key)));
  }
}
