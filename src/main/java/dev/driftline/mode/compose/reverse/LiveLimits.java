package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A container's resources, devices, isolation and logging. */
record LiveLimits(JsonNode config, Surroundings around, Attributes service) {
  private static final long USUAL_SHM = 64L << 20;
  private static final MathContext CPU_PRECISION = new MathContext(6);

  static void write(Container container, Surroundings around, ObjectNode service) {
    LiveLimits limits =
        new LiveLimits(
            container.hostConfig(), around, new Attributes(container.hostConfig(), service));
    limits.resources();
    limits.devices();
    limits.isolation();
    limits.logging();
  }

  private void resources() {
    service.map("mem_limit", "Memory", Amounts::bytes);
    long memory = config.path("Memory").asLong();
    long usualSwap = around.inventory().info().path("SwapLimit").asBoolean(true) ? 2 * memory : -1;
    if (memory > 0 && config.path("MemorySwap").asLong() != usualSwap) {
      service.map("memswap_limit", "MemorySwap", Amounts::bytes);
    }
    if (config.path("ShmSize").asLong() != USUAL_SHM) {
      service.map("shm_size", "ShmSize", Amounts::bytes);
    }
    service
        .map("mem_reservation", "MemoryReservation", Amounts::bytes)
        .unless("mem_swappiness", "MemorySwappiness", "-1")
        .copy("oom_kill_disable", "OomKillDisable")
        .copy("oom_score_adj", "OomScoreAdj")
        .map("cpus", "NanoCpus", LiveLimits::cpus)
        .copy("cpu_count", "CpuCount")
        .map(
            "cpu_percent",
            "CpuPercent",
            percent -> new DecimalNode(BigDecimal.valueOf(percent.asLong(), 2)))
        .copy("cpu_period", "CpuPeriod")
        .copy("cpu_quota", "CpuQuota")
        .copy("cpu_shares", "CpuShares")
        .copy("cpu_rt_period", "CpuRealtimePeriod")
        .copy("cpu_rt_runtime", "CpuRealtimeRuntime")
        .copy("cpuset", "CpusetCpus")
        .unless("pids_limit", "PidsLimit", "-1")
        .map("ulimits", "Ulimits", this::ulimits)
        .put(
            "blkio_config",
            new Attributes(config)
                .copy("weight", "BlkioWeight")
                .each("weight_device", "BlkioWeightDevice", LiveLimits::blockDevice)
                .each("device_read_bps", "BlkioDeviceReadBps", LiveLimits::blockDevice)
                .each("device_write_bps", "BlkioDeviceWriteBps", LiveLimits::blockDevice)
                .each("device_read_iops", "BlkioDeviceReadIOps", LiveLimits::blockDevice)
                .each("device_write_iops", "BlkioDeviceWriteIOps", LiveLimits::blockDevice)
                .json());
  }

  private static JsonNode cpus(JsonNode nanos) {
    return new DecimalNode(
        new BigDecimal(
            BigDecimal.valueOf(nanos.asLong(), 9)
                .round(CPU_PRECISION)
                .stripTrailingZeros()
                .toPlainString()));
  }

  private static JsonNode blockDevice(JsonNode device) {
    return new Attributes(device)
        .copy("path", "Path")
        .copy("weight", "Weight")
        .copy("rate", "Rate")
        .json();
  }

  private JsonNode ulimits(JsonNode live) {
    ObjectNode limits = Json.object();
    for (JsonNode limit : live) {
      JsonNode soft = limit.path("Soft");
      JsonNode hard = limit.path("Hard");
      if (!around.isDaemonDefault(
          other -> other.path("Ulimits").valueStream().anyMatch(limit::equals))) {
        limits.set(
            limit.path("Name").asText(),
            soft.equals(hard)
                ? soft
                : Json.object().put("soft", soft.asLong()).put("hard", hard.asLong()));
      }
    }
    return limits;
  }

  private void devices() {
    service
        .each(
            "devices",
            "Devices",
            device ->
                new TextNode(
                    Stream.of("PathOnHost", "PathInContainer", "CgroupPermissions")
                        .map(key -> Json.text(device.path(key)))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(":"))))
        .copy("device_cgroup_rules", "DeviceCgroupRules");
    for (JsonNode request : config.path("DeviceRequests")) {
      if (request.path("Driver").asText().equals("cdi")) {
        request.path("DeviceIDs").forEach(service.json().withArrayProperty("devices")::add);
        continue;
      }
      List<String> capabilities = new ArrayList<>(Json.strings(request.at("/Capabilities/0")));
      boolean gpu = capabilities.removeIf("gpu"::equals);
      service
          .json()
          .withArray(gpu ? "/gpus" : "/deploy/resources/reservations/devices")
          .add(
              new Attributes(request)
                  .copy("driver", "Driver")
                  .map("count", "Count", count -> count.asInt() < 0 ? new TextNode("all") : count)
                  .copy("device_ids", "DeviceIDs")
                  .put("capabilities", Json.array(capabilities))
                  .copy("options", "Options")
                  .json());
    }
  }

  private void isolation() {
    JsonNode info = around.inventory().info();
    service
        .copy("init", "Init")
        .copy("group_add", "GroupAdd")
        .copy("annotations", "Annotations")
        .copy("privileged", "Privileged")
        .each("cap_add", "CapAdd", LiveLimits::capability)
        .each("cap_drop", "CapDrop", LiveLimits::capability)
        .put("security_opt", securityOptions())
        .copy("sysctls", "Sysctls")
        .map(
            "ipc",
            "IpcMode",
            mode ->
                new TextNode(
                    mode.asText().equals("private") ? "" : around.namespace(mode.asText())))
        .map("pid", "PidMode", mode -> new TextNode(around.namespace(mode.asText())))
        .copy("uts", "UTSMode")
        .copy("userns_mode", "UsernsMode")
        .unless(
            "cgroup",
            "CgroupnsMode",
            info.path("CgroupVersion").asText().equals("2") ? "private" : "host")
        .copy("cgroup_parent", "CgroupParent")
        .unless("runtime", "Runtime", info.path("DefaultRuntime").asText())
        .unless("isolation", "Isolation", "default");
  }

  private static JsonNode capability(JsonNode name) {
    return new TextNode(name.asText().replaceFirst("^CAP_", ""));
  }

  private ArrayNode securityOptions() {
    boolean privileged = config.path("Privileged").asBoolean();
    boolean engineAddsLabel =
        privileged
            || Stream.of("PidMode", "IpcMode")
                .anyMatch(key -> config.path(key).asText().matches("host|container:.*"));
    ArrayNode options = Json.array(Json.strings(config.path("SecurityOpt")));
    options.removeIf(option -> engineAddsLabel && option.asText().equals("label=disable"));
    JsonNode masked = config.path("MaskedPaths");
    return masked.isArray() && masked.isEmpty() && !privileged
        ? options.add("systempaths=unconfined")
        : options;
  }

  private void logging() {
    String usual = around.inventory().info().path("LoggingDriver").asText();
    service.put(
        "logging",
        new Attributes(config.path("LogConfig"))
            .unless("driver", "Type", usual)
            .entries(
                "options",
                "Config",
                (key, value) ->
                    !around.isDaemonDefault(
                        other -> other.at("/LogConfig/Config").path(key).equals(value)))
            .json());
  }
}
