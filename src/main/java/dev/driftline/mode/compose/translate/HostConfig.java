package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;

/** A create request's {@code HostConfig}, without what depends on other containers. */
final class HostConfig {
  private static final Map<String, String> RESTART_CONDITIONS =
      Map.of("none", "no", "any", "always");

  private HostConfig() {}

  static ObjectNode of(ServiceSource source) {
    ObjectNode config =
        new Body(source.definition())
            .copy("Annotations", "annotations")
            .map("CapAdd", "cap_add", names -> Json.array(Capabilities.normalise(names)))
            .map("CapDrop", "cap_drop", names -> Json.array(Capabilities.normalise(names)))
            .copy("Init", "init")
            .copy("CgroupnsMode", "cgroup")
            .copy("ReadonlyRootfs", "read_only")
            .number("ShmSize", "shm_size")
            .copy("Sysctls", "sysctls")
            .addresses("Dns", "dns")
            .copy("DnsSearch", "dns_search")
            .copy("DnsOptions", "dns_opt")
            .copy("StorageOpt", "storage_opt")
            .copy("UsernsMode", "userns_mode")
            .copy("UTSMode", "uts")
            .copy("Privileged", "privileged")
            .copy("Isolation", "isolation")
            .copy("Runtime", "runtime")
            .copy("GroupAdd", "group_add")
            .number("OomScoreAdj", "oom_score_adj")
            .map("LogConfig", "logging", HostConfig::logging)
            .json();
    config.set("RestartPolicy", restartPolicy(source));
    config.set("PortBindings", PortRequests.bindings(source));
    ArrayNode extraHosts = config.putArray("ExtraHosts");
    Json.strings(source.get("extra_hosts")).forEach(e -> extraHosts.add(e.replaceFirst("=", ":")));
    config.setAll(LimitRequests.of(source.definition()));
    DeviceRequests.addTo(config, source.definition());
    MountRequests.addTo(config, source);
    Json.strings(source.get("security_opt")).forEach(option -> secure(config, source, option));
    return config;
  }

  private static ObjectNode logging(JsonNode logging) {
    return new Body(logging).copy("Type", "driver").copy("Config", "options").json();
  }

  private static ObjectNode restartPolicy(ServiceSource source) {
    JsonNode policy = source.get("deploy").path("restart_policy");
    String[] written = source.get("restart").asText().split(":", 2);
    String condition = policy.isObject() ? policy.path("condition").asText() : written[0];
    boolean counted = written.length > 1 && written[1].matches("\\d{1,9}");
    int attempts = counted ? Integer.parseInt(written[1]) : 0;
    return Json.object()
        .put("Name", RESTART_CONDITIONS.getOrDefault(condition, condition))
        .put(
            "MaximumRetryCount",
            policy.isObject() ? policy.path("max_attempts").asInt() : attempts);
  }

  private static void secure(ObjectNode config, ServiceSource source, String option) {
    if (option.equals("systempaths=unconfined")) {
      config.putArray("MaskedPaths");
      config.putArray("ReadonlyPaths");
      return;
    }
    String[] parts = option.split(option.contains("=") ? "=" : ":", 2);
    if (parts.length == 1 && !option.equals("no-new-privileges")) {
      throw source.refusal(
          "security_opt", "has a security_opt that is not of the form name=value.");
    }
    boolean profile =
        parts[0].equals("seccomp")
            && !parts[1].matches(
                "(?s)unconfined|builtin|\\{.*"); // a recorded container has the profile itself
    config
        .withArrayProperty("SecurityOpt")
        .add(profile ? "seccomp=" + seccompProfile(source, parts[1]) : option);
  }

  private static String seccompProfile(ServiceSource source, String file) {
    try {
      Path path = source.project().directory().resolve(file).normalize();
      return Json.compact(Json.parse(source.context().files().read(path)));
    } catch (IOException e) {
      throw source.refusal("security_opt", "has a seccomp profile that is not JSON: " + file);
    } catch (DriftlineException | InvalidPathException e) {
      throw source.refusal("security_opt", "has an unreadable seccomp profile. " + e.getMessage());
    }
  }
}
