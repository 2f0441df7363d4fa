package dev.driftline.mode.swarm.compare;

import static dev.driftline.mode.swarm.spec.SpecPaths.CONTAINER;
import static dev.driftline.mode.swarm.spec.SpecPaths.PLACEMENT;
import static dev.driftline.mode.swarm.spec.SpecPaths.TASK;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.mode.compose.translate.Capabilities;
import dev.driftline.mode.swarm.compare.SpecField.Entries;
import dev.driftline.mode.swarm.compare.SpecField.Items;
import dev.driftline.mode.swarm.compare.SpecField.Whole;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.ServiceMode;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Every compared field of a service's spec, but for the image. */
final class SpecCatalogue {
  static final String START_INTERVAL = "healthcheck.start_interval";
  static final String MODE = "deploy.mode";
  static final String REPLICAS = "deploy.replicas";
  static final String CONCURRENCY = "deploy.max_concurrent";

  static final Items VOLUMES =
      new Items(
          "volumes",
          SpecPaths.MOUNTS,
          mount -> PosixPaths.clean(Json.text(mount.path("Target"))),
          SpecText::mount);

  private static final String LIMITS = TASK + "/Resources/Limits";
  private static final String RESERVATIONS = TASK + "/Resources/Reservations";
  private static final String HEALTH = CONTAINER + "/Healthcheck";

  /** The fields whose key in the file is not their name. */
  static final Map<String, String> WRITTEN_AS =
      Map.of(
          "cpus", "deploy.resources.limits.cpus",
          "mem_limit", "deploy.resources.limits.memory",
          "pids_limit", "deploy.resources.limits.pids",
          "mem_reservation", "deploy.resources.reservations.memory",
          "restart", "deploy.restart_policy");

  static final List<SpecField> FIELDS =
      Stream.of(
              container(),
              connections(),
              scheduling(),
              rollout("deploy.update_config", "/UpdateConfig"),
              rollout("deploy.rollback_config", "/RollbackConfig"))
          .flatMap(List::stream)
          .toList();

  private SpecCatalogue() {}

  private static List<SpecField> container() {
    return List.of(
        whole("entrypoint", CONTAINER + "/Command", SpecText::words),
        whole("command", CONTAINER + "/Args", SpecText::words),
        new Items(
            "environment",
            CONTAINER + "/Env",
            entry -> entry.asText().split("=", 2)[0],
            entry -> entry.asText().contains("=") ? entry.asText().split("=", 2)[1] : "(no value)"),
        new Entries("labels", CONTAINER + "/Labels"),
        plain("user", CONTAINER + "/User"),
        set("group_add", CONTAINER + "/Groups", Json::text),
        plain("working_dir", CONTAINER + "/Dir"),
        plain("hostname", CONTAINER + "/Hostname"),
        new Whole("init", CONTAINER + "/Init", Json::text, "false"),
        plain("tty", CONTAINER + "/TTY"),
        plain("stdin_open", CONTAINER + "/OpenStdin"),
        plain("read_only", CONTAINER + "/ReadOnly"),
        whole(
            "isolation",
            CONTAINER + "/Isolation",
            value -> Json.text(value).replace("default", "")),
        plain("stop_signal", CONTAINER + "/StopSignal"),
        new Whole("stop_grace_period", CONTAINER + "/StopGracePeriod", SpecText::duration, "10s"),
        whole("healthcheck.test", HEALTH + "/Test", SpecText::words),
        whole("healthcheck.interval", HEALTH + "/Interval", SpecText::nonZeroDuration),
        whole("healthcheck.timeout", HEALTH + "/Timeout", SpecText::nonZeroDuration),
        whole("healthcheck.start_period", HEALTH + "/StartPeriod", SpecText::nonZeroDuration),
        whole(START_INTERVAL, HEALTH + "/StartInterval", SpecText::nonZeroDuration),
        plain("healthcheck.retries", HEALTH + "/Retries"),
        plain("logging.driver", TASK + "/LogDriver/Name"),
        new Entries("logging.options", TASK + "/LogDriver/Options"),
        whole(
            "cap_add",
            CONTAINER + "/CapabilityAdd",
            names -> String.join(", ", Capabilities.normalise(names))),
        whole(
            "cap_drop",
            CONTAINER + "/CapabilityDrop",
            names -> String.join(", ", Capabilities.normalise(names))),
        new Entries("sysctls", CONTAINER + "/Sysctls"),
        new Items(
            "ulimits",
            CONTAINER + "/Ulimits",
            limit -> limit.path("Name").asText(),
            limit -> limit.path("Soft").asLong() + ":" + limit.path("Hard").asLong()),
        plain("oom_score_adj", CONTAINER + "/OomScoreAdj"),
        whole("credential_spec", SpecPaths.CREDENTIALS, SpecText::options),
        whole("security_opt.label", CONTAINER + "/Privileges/SELinuxContext", SpecText::options),
        whole("security_opt.seccomp", CONTAINER + "/Privileges/Seccomp", SpecText::options),
        whole("security_opt.apparmor", CONTAINER + "/Privileges/AppArmor", SpecText::options),
        plain("security_opt.no-new-privileges", CONTAINER + "/Privileges/NoNewPrivileges"));
  }

  private static List<SpecField> connections() {
    return List.of(
        VOLUMES,
        files(FileKind.CONFIG),
        files(FileKind.SECRET),
        new Items(
            "networks",
            SpecPaths.NETWORKS,
            each -> each.path("Target").asText(),
            SpecText::network),
        set("ports", SpecPaths.PORTS, SpecText::port),
        new Whole("deploy.endpoint_mode", "/EndpointSpec/Mode", Json::text, "vip"),
        whole(
            "dns", CONTAINER + "/DNSConfig/Nameservers", items -> SpecText.list(items, Json::text)),
        whole(
            "dns_search",
            CONTAINER + "/DNSConfig/Search",
            items -> SpecText.list(items, Json::text)),
        set("dns_opt", CONTAINER + "/DNSConfig/Options", Json::text),
        set("extra_hosts", CONTAINER + "/Hosts", Json::text));
  }

  private static List<SpecField> scheduling() {
    return List.of(
        whole(MODE, "/Mode", mode -> ServiceMode.of(Json.object().set("Mode", mode)).word()),
        whole(
            REPLICAS,
            "/Mode",
            mode ->
                mode.at("/Replicated/Replicas")
                    .asText(mode.at("/ReplicatedJob/TotalCompletions").asText())),
        plain(CONCURRENCY, "/Mode/ReplicatedJob/MaxConcurrent"),
        new Entries("deploy.labels", "/Labels"),
        new Whole("restart", TASK + "/RestartPolicy", SpecText::restart, "any"),
        whole("cpus", LIMITS + "/NanoCPUs", SpecText::cpus),
        whole("mem_limit", LIMITS + "/MemoryBytes", SpecText::bytes),
        plain("pids_limit", LIMITS + "/Pids"),
        whole("memswap_limit", TASK + "/Resources/SwapBytes", Json::text),
        whole("mem_swappiness", TASK + "/Resources/MemorySwappiness", Json::text),
        whole("mem_reservation", RESERVATIONS + "/MemoryBytes", SpecText::bytes),
        whole("deploy.resources.reservations.cpus", RESERVATIONS + "/NanoCPUs", SpecText::cpus),
        set(
            "deploy.resources.reservations.generic_resources",
            RESERVATIONS + "/GenericResources",
            SpecText::genericResource),
        set("deploy.placement.constraints", PLACEMENT + "/Constraints", SpecText::constraint),
        whole(
            "deploy.placement.preferences",
            PLACEMENT + "/Preferences",
            items ->
                SpecText.list(
                    items, each -> "spread " + each.at("/Spread/SpreadDescriptor").asText())),
        plain("deploy.placement.max_replicas_per_node", PLACEMENT + "/MaxReplicas"));
  }

  private static List<SpecField> rollout(String name, String pointer) {
    return List.of(
        new Whole(name + ".parallelism", pointer + "/Parallelism", Json::text, "1"),
        whole(name + ".delay", pointer + "/Delay", SpecText::nonZeroDuration),
        new Whole(name + ".failure_action", pointer + "/FailureAction", Json::text, "pause"),
        new Whole(name + ".monitor", pointer + "/Monitor", SpecText::nonZeroDuration, "5s"),
        whole(
            name + ".max_failure_ratio",
            pointer + "/MaxFailureRatio",
            ratio -> ratio.floatValue() == 0 ? "" : String.valueOf(ratio.floatValue())),
        new Whole(name + ".order", pointer + "/Order", Json::text, "stop-first"));
  }

  private static SpecField files(FileKind kind) {
    return new Items(
        kind.section(),
        kind.pointer(),
        each -> SpecText.fileTarget(kind, each),
        each -> SpecText.fileReference(kind, each));
  }

  private static SpecField plain(String name, String pointer) {
    return whole(name, pointer, SpecText::nonZero);
  }

  private static SpecField set(String name, String pointer, Function<JsonNode, String> item) {
    return whole(name, pointer, items -> SpecText.set(items, item));
  }

  private static SpecField whole(String name, String pointer, Function<JsonNode, String> format) {
    return new Whole(name, pointer, format, null);
  }
}
