package dev.driftline.mode.compose.compare;

import static dev.driftline.mode.compose.compare.Slots.config;
import static dev.driftline.mode.compose.compare.Slots.host;
import static dev.driftline.mode.compose.compare.Slots.mapping;
import static dev.driftline.mode.compose.compare.Slots.single;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.drift.fields.Format;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.translate.Capabilities;
import dev.driftline.mode.compose.translate.EndpointRequests;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every field of a container that is compared, but for its image, with its place in a swarm
 * service's spec. A new field is one row here.
 */
public final class Catalogue {
  private static final String IMAGE = "The image's value is the default.";
  private static final String ANY_ORDER = "Order does not count.";
  private static final String SPEC = "ContainerSpec/";
  private static final String HEALTH = SPEC + "Healthcheck/";
  private static final String LIMITS = "deploy.resources.limits.";
  private static final String DEVICES = "deploy.resources.reservations.devices";

  private static final List<Field> PROCESS =
      List.of(
          Field.of("platform", single(ImageComparison::platform))
              .rule(
                  "Compared only when the file or the stack's `DOCKER_DEFAULT_PLATFORM` sets it."),
          Field.of("container_name", new NameSlot())
              .rule("Any name that Compose would make up is the default."),
          Field.of("entrypoint", config("Entrypoint", Formats::command))
              .inSwarm(SPEC + "Command", Formats::command)
              .rule(IMAGE),
          Field.of("command", config("Cmd", Formats::command))
              .inSwarm(SPEC + "Args", Formats::command)
              .rule("The image's is the default, unless `entrypoint` is set."),
          Field.of("environment.*", Slots.items("/Env", Formats::variableName, Formats::variable))
              .inSwarm(
                  JsonField.items(
                      "/TaskTemplate/ContainerSpec/Env",
                      Formats::variableName,
                      entry ->
                          Value.of(
                              entry.asText().contains("=")
                                  ? entry.asText().split("=", 2)[1]
                                  : "(no value)")))
              .from("environment.*", "env_file")
              .unless(Caveats.ADDED_VARIABLE)
              .unless(PodmanCaveats.UNSET_VARIABLE)
              .rule(IMAGE + " A client's proxy variables and a provider's are kept."),
          Field.of("labels.*", mapping("/Labels", Catalogue::isUsersLabel))
              .from("labels.*", "label_file")
              .rule(IMAGE + " The labels of Compose, Driftline and Docker Desktop are left out."),
          Field.of("annotations.*", mapping("/HostConfig/Annotations", _ -> true))
              .unless(Caveats.needsApi(43)),
          Field.of("user", config("User", Formats::user))
              .inSwarm(SPEC + "User", Formats::text)
              .rule(IMAGE + " `0` is `root`."),
          Field.of("group_add", host("GroupAdd", Formats::unordered))
              .inSwarm(SPEC + "Groups", Formats::unordered)
              .rule(ANY_ORDER),
          Field.of("working_dir", config("WorkingDir", Formats::directory))
              .inSwarm(SPEC + "Dir", Formats::text)
              .rule(IMAGE),
          Field.of("init", host("Init", Formats::flag)),
          Field.of("tty", config("Tty", Formats::flag)).inSwarm(SPEC + "TTY", Formats::flag),
          Field.of("stdin_open", config("OpenStdin", Formats::flag))
              .inSwarm(SPEC + "OpenStdin", Formats::flag),
          Field.of("restart", host("RestartPolicy", Formats::restart))
              .from(
                  "deploy.restart_policy.condition",
                  "deploy.restart_policy.max_attempts",
                  "restart")
              .fixedBy(Fixes.RESTART),
          Field.of("stop_signal", config("StopSignal", Formats::signal))
              .inSwarm(SPEC + "StopSignal", Formats::text)
              .rule(IMAGE + " `15`, `TERM` and `SIGTERM` are one."),
          Field.of("stop_grace_period", config("StopTimeout", Formats::seconds)),
          Field.of("healthcheck.test", config("Healthcheck/Test", Formats::healthTest))
              .inSwarm(HEALTH + "Test", Formats::command)
              .from("healthcheck.disable", "healthcheck.test")
              .rule(IMAGE),
          Field.of("healthcheck.interval", config("Healthcheck/Interval", Formats::nanos))
              .inSwarm(HEALTH + "Interval", Formats::nanos)
              .rule(IMAGE),
          Field.of("healthcheck.timeout", config("Healthcheck/Timeout", Formats::nanos))
              .inSwarm(HEALTH + "Timeout", Formats::nanos)
              .rule(IMAGE),
          Field.of("healthcheck.retries", config("Healthcheck/Retries", Formats::number))
              .inSwarm(HEALTH + "Retries", Formats::number)
              .rule(IMAGE),
          Field.of("healthcheck.start_period", config("Healthcheck/StartPeriod", Formats::nanos))
              .inSwarm(HEALTH + "StartPeriod", Formats::nanos)
              .rule(IMAGE),
          Field.of(
                  "healthcheck.start_interval", config("Healthcheck/StartInterval", Formats::nanos))
              .inSwarm(HEALTH + "StartInterval", Formats::nanos)
              .unless(Caveats.needsApi(44))
              .unless(PodmanCaveats.UNREPORTED)
              .rule(IMAGE),
          Field.of("logging.driver", host("LogConfig/Type", Formats::text))
              .inSwarm("LogDriver/Name", Formats::text)
              .rule("The daemon's is the default."),
          Field.of("logging.options.*", mapping("/HostConfig/LogConfig/Config", _ -> true))
              .inSwarm(JsonField.entries("/TaskTemplate/LogDriver/Options", _ -> true))
              .unless(Caveats.LOG_OPTION)
              .unless(PodmanCaveats.UNREPORTED)
              .rule("May be a hidden default."),
          hook(
              "post_start",
              "A hook leaves nothing to read back. It runs after each start by a sync."),
          hook(
              "pre_stop",
              "A hook leaves nothing to read back. It runs before a sync stops the container."),
          hook(
              "pre_start",
              "A hook leaves nothing to read back. It runs before a sync starts the service."));

  private static final List<Field> NETWORKING =
      List.of(
          Field.of("ports", Ports.PUBLISHED)
              .unless(Ports.ANY_ADDRESS)
              .rule(
                  ANY_ORDER
                      + " `0.0.0.0` against no address, which includes IPv6, is only a note."),
          Field.of("expose", single(Ports::exposed, "/ExposedPorts"))
              .rule("The image's ports and published ones are left out."),
          Field.of("network_mode", NetworkSlots.MODE)
              .rule("`service:` means the container that the service has now."),
          Field.of("networks.*", NetworkSlots.MEMBERSHIP),
          Field.of("networks.*.aliases", NetworkSlots.setting("/Aliases", EndpointFormats::aliases))
              .rule("The container's name, ID and hostname are left out."),
          endpoint("ipv4_address", "/IPAMConfig/IPv4Address", Formats::address)
              .unless(PodmanCaveats.ADDRESS),
          endpoint("ipv6_address", "/IPAMConfig/IPv6Address", Formats::address)
              .unless(PodmanCaveats.ADDRESS),
          endpoint("link_local_ips", "/IPAMConfig/LinkLocalIPs", Formats::addresses)
              .unless(PodmanCaveats.UNREPORTED),
          endpoint("driver_opts", "/DriverOpts", EndpointFormats::driverOptions)
              .unless(PodmanCaveats.UNREPORTED),
          endpoint(
              "interface_name", "/DriverOpts/" + EndpointRequests.INTERFACE_OPTION, Formats::text),
          endpoint("gw_priority", "/GwPriority", Formats::number).unless(Caveats.needsApi(48)),
          Field.of("networks.*.mac_address", EndpointFormats.NETWORK_MAC)
              .unless(Caveats.needsApi(44)),
          Field.of("mac_address", EndpointFormats.SERVICE_MAC)
              .rule("An address that the engine made up is the default."),
          Field.of("hostname", config("Hostname", Formats::text))
              .inSwarm(SPEC + "Hostname", Formats::text)
              .rule("The container's ID, or the name of the host or parent, is the default."),
          Field.of("domainname", config("Domainname", Formats::text))
              .unless(PodmanCaveats.UNREPORTED),
          Field.of("dns", host("Dns", Formats::addresses))
              .inSwarm(SPEC + "DNSConfig/Nameservers", Formats::ordered),
          Field.of("dns_search", host("DnsSearch", Formats::ordered))
              .inSwarm(SPEC + "DNSConfig/Search", Formats::ordered),
          Field.of("dns_opt", host("DnsOptions", Formats::unordered))
              .inSwarm(SPEC + "DNSConfig/Options", Formats::unordered)
              .rule(ANY_ORDER),
          Field.of("extra_hosts", host("ExtraHosts", Formats::extraHosts))
              .inSwarm(SPEC + "Hosts", Formats::unordered)
              .rule(ANY_ORDER),
          Field.of("links", new LinkSlot(false))
              .unless(PodmanCaveats.LINKS)
              .rule("The number of the linked service's replicas does not count."),
          Field.of("external_links", new LinkSlot(true)).unless(PodmanCaveats.LINKS));

  private static final List<Field> STORAGE =
      List.of(
          Field.of("volumes.*", new MountSlot("volumes"))
              .unless(PodmanCaveats.MOUNT_OPTIONS)
              .fixedBy(Fixes.MOUNT)
              .rule("By target. The image's volumes are the default."),
          Field.of("tmpfs.*", new MountSlot("tmpfs"))
              .fixedBy(Fixes.MOUNT)
              .rule("By target. The same as a volume of type `tmpfs`."),
          Field.of("configs.*", new MountSlot("configs"))
              .rule("A file by its path on the host; inline content by reading it back."),
          Field.of("secrets.*", new MountSlot("secrets"))
              .rule("As `configs`. The content is masked."),
          Field.of("volumes_from", single(Parents::volumesFrom, "/HostConfig/VolumesFrom"))
              .fixedBy(Fixes.VOLUMES_FROM)
              .rule("Like Compose, Driftline drops `:ro`."),
          Field.of("volume_driver", host("VolumeDriver", Formats::text))
              .from()
              .rule("Only `docker run` sets it."),
          Field.of("read_only", host("ReadonlyRootfs", Formats::flag))
              .inSwarm(SPEC + "ReadOnly", Formats::flag),
          Field.of("storage_opt.*", mapping("/HostConfig/StorageOpt", _ -> true))
              .unless(PodmanCaveats.UNREPORTED),
          Field.of("shm_size", host("ShmSize", Formats::bytes))
              .unless(Caveats.SHM_SIZE)
              .rule("May be a hidden default."),
          Field.of(
                  "use_api_socket",
                  Slots.traceless(
                      "use_api_socket",
                      JsonNode::asText,
                      "The socket is compared as a mount. Driftline does not copy registry credentials in."))
              .fixedBy(Fixes.NONE)
              .rule("Only the socket's mount is compared and applied."));

  private static final List<Field> RESOURCES =
      List.of(
          limit("mem_limit", "Memory", Formats::bytes)
              .inSwarm("Resources/Limits/MemoryBytes", Formats::bytes)
              .from(LIMITS + "memory", "mem_limit")
              .unless(Caveats.needs("MemoryLimit")),
          Field.of("memswap_limit", host("MemorySwap", Formats::bytes))
              .inSwarm("Resources/SwapBytes", Formats::text)
              .fixedBy(Fixes.SWAP)
              .unless(Caveats.needs("SwapLimit"))
              .unless(Caveats.needs("MemoryLimit"))
              .unless(PodmanCaveats.UNLIMITED_SWAP)
              .rule("Twice `mem_limit` is the default."),
          limit("mem_reservation", "MemoryReservation", Formats::bytes)
              .inSwarm("Resources/Reservations/MemoryBytes", Formats::bytes)
              .from("deploy.resources.reservations.memory", "mem_reservation")
              .unless(Caveats.needs("MemoryLimit")),
          Field.of("mem_swappiness", host("MemorySwappiness", Formats::limit))
              .inSwarm("Resources/MemorySwappiness", Formats::text)
              .unless(Caveats.CGROUP_V1_ONLY)
              .unless(Caveats.needs("MemoryLimit")),
          Field.of("oom_kill_disable", host("OomKillDisable", Formats::flag))
              .unless(Caveats.needs("OomKillDisable")),
          Field.of("oom_score_adj", host("OomScoreAdj", Formats::number))
              .inSwarm(SPEC + "OomScoreAdj", Formats::number),
          limit("cpus", "NanoCpus", Formats::cpus, "CpuPeriod", "CpuQuota")
              .inSwarm("Resources/Limits/NanoCPUs", Formats::cpus)
              .from(LIMITS + "cpus", "cpus"),
          limit("cpu_period", "CpuPeriod", Formats::limit, "NanoCpus")
              .unless(Caveats.needs("CpuCfsPeriod")),
          limit("cpu_quota", "CpuQuota", Formats::limit, "NanoCpus")
              .unless(Caveats.needs("CpuCfsQuota")),
          limit("cpu_shares", "CpuShares", Formats::limit).unless(Caveats.needs("CPUShares")),
          limit("cpu_rt_period", "CpuRealtimePeriod", Formats::limit),
          limit("cpu_rt_runtime", "CpuRealtimeRuntime", Formats::limit),
          limit("cpuset", "CpusetCpus", Formats::text).unless(Caveats.needs("CPUSet")),
          Field.of("cpuset_mems", host("CpusetMems", Formats::text))
              .from()
              .rule("Only `docker run` and `docker update` set it."),
          Field.of("cpu_count", host("CpuCount", Formats::limit)).unless(Caveats.WINDOWS_ONLY),
          Field.of("cpu_percent", host("CpuPercent", Formats::limit)).unless(Caveats.WINDOWS_ONLY),
          Field.of("pids_limit", host("PidsLimit", Formats::limit))
              .inSwarm("Resources/Limits/Pids", Formats::number)
              .from(LIMITS + "pids", "pids_limit")
              .fixedBy(Fixes.UPDATE)
              .unless(Caveats.needs("PidsLimit"))
              .unless(Caveats.PIDS_LIMIT),
          Field.of(
                  "ulimits.*",
                  Slots.items("/HostConfig/Ulimits", Formats::ulimitName, Formats::ulimit))
              .inSwarm(
                  JsonField.items(
                      "/TaskTemplate/ContainerSpec/Ulimits", Formats::ulimitName, Formats::ulimit))
              .unless(Caveats.ULIMIT)
              .unless(PodmanCaveats.UNLIMITED_ULIMIT)
              .rule("May be a hidden default."),
          limit("blkio_config.weight", "BlkioWeight", Formats::limit)
              .unless(Caveats.needsExample("BlkioWeight")),
          Field.of(
                  "blkio_config.weight_device",
                  host("BlkioWeightDevice", Formats.perDevice("Weight", String::valueOf)))
              .unless(Caveats.needsExample("BlkioWeightDevice")),
          throttle("device_read_bps", "BlkioDeviceReadBps", Formats::byteSize),
          throttle("device_write_bps", "BlkioDeviceWriteBps", Formats::byteSize),
          throttle("device_read_iops", "BlkioDeviceReadIOps", String::valueOf),
          throttle("device_write_iops", "BlkioDeviceWriteIOps", String::valueOf),
          Field.of("gpus", new DeviceSlot(true))
              .from("gpus", DEVICES, "devices")
              .unless(PodmanCaveats.UNREPORTED)
              .rule("Includes CDI names of GPUs. No driver is the same as `nvidia`."),
          Field.of("devices", new DeviceSlot(false))
              .from("devices", DEVICES)
              .unless(PodmanCaveats.UNREPORTED)
              .rule(ANY_ORDER),
          Field.of("device_cgroup_rules", host("DeviceCgroupRules", Formats::unordered))
              .unless(PodmanCaveats.UNREPORTED)
              .rule(ANY_ORDER));

  private static final List<Field> ISOLATION =
      List.of(
          Field.of("privileged", host("Privileged", Formats::flag)),
          Field.of("cap_add", single(Security::added, "/HostConfig/CapAdd"))
              .inSwarm(SPEC + "CapabilityAdd", Catalogue::capabilities)
              .unless(PodmanCaveats.CAPABILITIES)
              .rule("Order, case and `CAP_` do not count."),
          Field.of("cap_drop", single(Security::dropped, "/HostConfig/CapDrop"))
              .inSwarm(SPEC + "CapabilityDrop", Catalogue::capabilities)
              .unless(PodmanCaveats.CAPABILITIES)
              .rule("As `cap_add`."),
          Field.of(
                  "security_opt",
                  single(
                      Security::options,
                      "/HostConfig/SecurityOpt",
                      "/HostConfig/MaskedPaths",
                      "/HostConfig/ReadonlyPaths"))
              .unless(PodmanCaveats.SECURITY)
              .rule("A seccomp profile by its content. Labels that the engine adds are left out."),
          Field.of("sysctls.*", mapping("/HostConfig/Sysctls", _ -> true))
              .inSwarm(JsonField.entries("/TaskTemplate/ContainerSpec/Sysctls", _ -> true))
              .unless(PodmanCaveats.UNREPORTED),
          Field.of("ipc", Parents.namespace("IpcMode"))
              .unless(Caveats.IPC)
              .rule("As `network_mode`. May be a hidden default."),
          Field.of("pid", Parents.namespace("PidMode")).rule("As `network_mode`."),
          Field.of("uts", host("UTSMode", Formats::text)),
          Field.of("userns_mode", host("UsernsMode", Formats::text))
              .unless(PodmanCaveats.UNREPORTED),
          Field.of("cgroup", host("CgroupnsMode", Formats::text))
              .unless(Caveats.CGROUP)
              .unless(PodmanCaveats.CGROUP)
              .rule("May be a hidden default."),
          Field.of("cgroup_parent", host("CgroupParent", Formats::text)),
          Field.of("runtime", host("Runtime", Formats::text))
              .unless(PodmanCaveats.UNREPORTED)
              .rule("The daemon's is the default."),
          Field.of("isolation", host("Isolation", Catalogue::isolation))
              .inSwarm(SPEC + "Isolation", Catalogue::isolation));

  public static final List<Field> FIELDS =
      Stream.of(PROCESS, NETWORKING, STORAGE, RESOURCES, ISOLATION).flatMap(List::stream).toList();

  private Catalogue() {}

  public static boolean isUsersLabel(String key) {
    return !ComposeLabels.isBookkeeping(key);
  }

  private static Field hook(String name, String why) {
    return Field.of(name, Slots.traceless(name, Formats::hooks, why)).fixedBy(Fixes.NONE).rule(why);
  }

  private static Field endpoint(String name, String place, Format format) {
    return Field.of("networks.*." + name, NetworkSlots.setting(place, format));
  }

  private static Field limit(String name, String key, Format format, String... conflicts) {
    return Field.of(name, host(key, format)).fixedBy(Fixes.updateIfSet(key, conflicts));
  }

  private static Field throttle(String name, String key, Function<Long, String> spell) {
    return Field.of("blkio_config." + name, host(key, Formats.perDevice("Rate", spell)))
        .unless(Caveats.THROTTLING);
  }

  private static @Nullable Value isolation(JsonNode mode) {
    return mode.asText().equals("default") ? null : Formats.text(mode);
  }

  private static @Nullable Value capabilities(JsonNode names) {
    return Value.listing(Capabilities.normalise(names).stream());
  }
}
