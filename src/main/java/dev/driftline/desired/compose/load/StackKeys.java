package dev.driftline.desired.compose.load;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The keys of the Compose specification that {@code docker stack deploy} treats differently. */
final class StackKeys {
  private static final String LIMITS = "Write deploy.resources.limits.";
  private static final String GPUS =
      "Advertise the devices in the nodes' node-generic-resources, and write"
          + " deploy.resources.reservations.generic_resources:"
          + " [{discrete_resource_spec: {kind: NVIDIA-GPU, value: 1}}]";

  /** The service keys that reach the service's spec. */
  static final Set<String> CONVERTED =
      words(
          """
          cap_add cap_drop command configs credential_spec deploy dns dns_search entrypoint env_file
          environment extra_hosts healthcheck hostname image init isolation labels logging networks
          ports read_only restart secrets stdin_open stop_grace_period stop_signal sysctls
          tty ulimits user volumes working_dir\
          """);

  /** The service keys that it accepts and drops. Any key that is in neither set is refused. */
  static final Set<String> IGNORED =
      words(
          """
          build cgroup_parent container_name depends_on devices domainname expose external_links ipc
          links mac_address network_mode oom_score_adj pid privileged security_opt shm_size tmpfs userns_mode\
          """);

  /** Paths below a service, where {@code *} is any item or entry. */
  static final Set<String> IGNORED_WITHIN =
      words(
          """
          networks.*.ipv4_address networks.*.ipv6_address ports.*.host_ip volumes.*.bind.selinux\
          """);

  static final Set<String> REFUSED_WITHIN =
      words(
          """
          deploy.resources.reservations.devices networks.*.gw_priority networks.*.interface_name
          networks.*.link_local_ips networks.*.mac_address networks.*.priority ports.*.name
          ports.*.app_protocol volumes.*.bind.recursive volumes.*.volume.labels volumes.*.tmpfs.mode\
          """);

  static final Set<String> REFUSED_IN_NETWORKS =
      words(
          """
          enable_ipv4 enable_ipv6 ipam.options ipam.config.*.gateway ipam.config.*.ip_range
          ipam.config.*.aux_addresses\
          """);

  private static final Map<String, String> INSTEAD =
      Map.ofEntries(
          Map.entry("mem_limit", LIMITS + "memory"),
          Map.entry("memswap_limit", LIMITS + "memory"),
          Map.entry("mem_reservation", "Write deploy.resources.reservations.memory"),
          Map.entry("cpus", LIMITS + "cpus"),
          Map.entry("cpu_quota", LIMITS + "cpus"),
          Map.entry("cpu_period", LIMITS + "cpus"),
          Map.entry("cpuset", LIMITS + "cpus"),
          Map.entry("cpu_shares", "Write deploy.resources.reservations.cpus"),
          Map.entry("pids_limit", LIMITS + "pids"),
          Map.entry("scale", "Write deploy.replicas"),
          Map.entry("gpus", GPUS),
          Map.entry("runtime", "Set default-runtime on the nodes"),
          Map.entry("deploy.resources.reservations.devices", GPUS),
          Map.entry("platform", "Write a constraint on node.platform.arch under deploy.placement"),
          Map.entry("label_file", "Write the labels under labels"),
          Map.entry(
              "profiles",
              "Move the service to a file of its own, and list it under the stack's files"),
          Map.entry("extends", "Share the settings through a YAML anchor"),
          Map.entry("include", "List the files under the stack's files"),
          Map.entry("volume_driver", "Set the driver on a top-level volume"),
          Map.entry("volumes_from", "Mount a top-level volume in both services"),
          Map.entry("tmpfs", "Write a mount with type: tmpfs under volumes"),
          Map.entry("build", "Build and push the image before a sync"),
          Map.entry("network_mode", "For the host's network, join an external network named host"),
          Map.entry("depends_on", "All services start together"),
          Map.entry("ports.*.host_ip", "The port is published on every address"));

  private StackKeys() {}

  /** What to write in the key's place, if anything can be. */
  static Optional<String> instead(String key) {
    return Optional.ofNullable(INSTEAD.get(key));
  }

  private static Set<String> words(String text) {
    return new TreeSet<>(List.of(text.split("\\s+", -1)));
  }
}
