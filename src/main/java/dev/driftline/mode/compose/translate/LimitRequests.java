package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** The limits on memory, processors, processes and block devices. */
final class LimitRequests {
  private static final String LIMITS = "deploy/resources/limits/";

  private LimitRequests() {}

  static ObjectNode of(JsonNode service) {
    return new Body(service)
        .copy("CgroupParent", "cgroup_parent")
        .number("Memory", "mem_limit")
        .number("Memory", LIMITS + "memory")
        .number("MemorySwap", "memswap_limit")
        .number("MemorySwappiness", "mem_swappiness")
        .number("MemoryReservation", "mem_reservation")
        .number("MemoryReservation", "deploy/resources/reservations/memory")
        .number("CpuCount", "cpu_count")
        .number("CpuPeriod", "cpu_period")
        .number("CpuQuota", "cpu_quota")
        .number("CpuRealtimePeriod", "cpu_rt_period")
        .number("CpuRealtimeRuntime", "cpu_rt_runtime")
        .number("CpuShares", "cpu_shares")
        .map("NanoCpus", "cpus", cpus -> scaled(cpus, 1e9f))
        .map("NanoCpus", LIMITS + "cpus", cpus -> scaled(cpus, 1e9f))
        .map("CpuPercent", "cpu_percent", percent -> scaled(percent, 100))
        .copy("CpusetCpus", "cpuset")
        .number("PidsLimit", "pids_limit")
        .number("PidsLimit", LIMITS + "pids")
        .number("BlkioWeight", "blkio_config/weight")
        .each("BlkioWeightDevice", "blkio_config/weight_device", each -> perDevice(each, "Weight"))
        .each("BlkioDeviceReadBps", "blkio_config/device_read_bps", LimitRequests::throttle)
        .each("BlkioDeviceReadIOps", "blkio_config/device_read_iops", LimitRequests::throttle)
        .each("BlkioDeviceWriteBps", "blkio_config/device_write_bps", LimitRequests::throttle)
        .each("BlkioDeviceWriteIOps", "blkio_config/device_write_iops", LimitRequests::throttle)
        .ulimits()
        .json()
        .put("OomKillDisable", service.path("oom_kill_disable").asBoolean());
  }

  /** In single precision, to round as Compose does. */
  private static JsonNode scaled(JsonNode value, float factor) {
    return JsonNodeFactory.instance.numberNode((long) ((float) value.asDouble() * factor));
  }

  private static ObjectNode throttle(JsonNode device) {
    return perDevice(device, "Rate");
  }

  /** Compose's JSON spells these keys as the engine does. */
  private static ObjectNode perDevice(JsonNode device, String amount) {
    return new Body(device).copy("Path", "Path").number(amount, amount).json();
  }
}
