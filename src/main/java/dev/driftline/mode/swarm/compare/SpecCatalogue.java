package dev.driftline.mode.swarm.compare;

import static dev.driftline.mode.swarm.spec.SpecPaths.CONTAINER;
import static dev.driftline.mode.swarm.spec.SpecPaths.PLACEMENT;
import static dev.driftline.mode.swarm.spec.SpecPaths.TASK;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.drift.fields.Formats;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import dev.driftline.mode.compose.compare.Catalogue;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.ServiceMode;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The compared fields of a service's spec: those of the {@link Catalogue}, and those that only a
 * swarm has in this form.
 */
final class SpecCatalogue {
  /** {@code fallback} is what Swarm does where the field is unset. */
  record Row(String name, JsonField field, @Nullable Value fallback) {}

  static final String START_INTERVAL = "healthcheck.start_interval";
  static final String MODE = "deploy.mode";
  static final String REPLICAS = "deploy.replicas";
  static final String CONCURRENCY = "deploy.max_concurrent";
  static final JsonField.Items VOLUMES =
      items(
          SpecPaths.MOUNTS,
          mount -> PosixPaths.clean(Json.text(mount.path("Target"))),
          SpecText::mount);
  private static final String RESERVATIONS = TASK + "/Resources/Reservations";

  /** The fields whose key in the file is not their name. */
  static final Map<String, String> WRITTEN_AS =
      Map.of(
          "cpus",
          "deploy.resources.limits.cpus",
          "mem_limit",
          "deploy.resources.limits.memory",
          "pids_limit",
          "deploy.resources.limits.pids",
          "mem_reservation",
          "deploy.resources.reservations.memory",
          "restart",
          "deploy.restart_policy");

  static final List<Row> FIELDS =
      Stream.of(
              shared(),
              container(),
              scheduling(),
              rollout("deploy.update_config", "/UpdateConfig"),
              rollout("deploy.rollback_config", "/RollbackConfig"))
          .flatMap(List::stream)
          .toList();

  private SpecCatalogue() {}

  private static List<Row> shared() {
    return Catalogue.FIELDS.stream()
        .flatMap(field ->
            Stream.ofNullable(field.swarm())
                .map(place -> new Row(field.name().replace(".*", ""), place, null)))
        .toList();
  }

  private static List<Row> container() {
    return List.of(
        new Row("labels", labels(CONTAINER + "/Labels"), null),
        whole("init", CONTAINER + "/Init", Json::text, "false"),
        whole("stop_grace_period", CONTAINER + "/StopGracePeriod", SpecText::duration, "10s"),
        whole("credential_spec", SpecPaths.CREDENTIALS, SpecText::options, null),
        whole(
            "security_opt.label",
            CONTAINER + "/Privileges/SELinuxContext",
            SpecText::options,
            null),
        whole("security_opt.seccomp", CONTAINER + "/Privileges/Seccomp", SpecText::options, null),
        whole("security_opt.apparmor", CONTAINER + "/Privileges/AppArmor", SpecText::options, null),
        plain("security_opt.no-new-privileges", CONTAINER + "/Privileges/NoNewPrivileges"),
        new Row("volumes", VOLUMES, null),
        files(FileKind.CONFIG),
        files(FileKind.SECRET),
        new Row(
            "networks",
            items(SpecPaths.NETWORKS, each -> each.path("Target").asText(), SpecText::network),
            null),
        set("ports", SpecPaths.PORTS, SpecText::port),
        whole("deploy.endpoint_mode", "/EndpointSpec/Mode", Json::text, "vip"));
  }

  private static List<Row> scheduling() {
    return List.of(
        whole(MODE, "/Mode", mode -> ServiceMode.of(Json.object().set("Mode", mode)).word(), null),
        whole(
            REPLICAS,
            "/Mode",
            mode ->
                mode.at("/Replicated/Replicas")
                    .asText(mode.at("/ReplicatedJob/TotalCompletions").asText()),
            null),
        plain(CONCURRENCY, "/Mode/ReplicatedJob/MaxConcurrent"),
        new Row("deploy.labels", labels("/Labels"), null),
        whole("restart", TASK + "/RestartPolicy", SpecText::restart, "any"),
        new Row(
            "deploy.resources.reservations.cpus",
            JsonField.whole(RESERVATIONS + "/NanoCPUs", Formats::cpus),
            null),
        set(
            "deploy.resources.reservations.generic_resources",
            RESERVATIONS + "/GenericResources",
            SpecText::genericResource),
        set("deploy.placement.constraints", PLACEMENT + "/Constraints", SpecText::constraint),
        whole(
            "deploy.placement.preferences",
            PLACEMENT + "/Preferences",
            items ->
                items
                    .valueStream()
                    .map(each -> "spread " + each.at("/Spread/SpreadDescriptor").asText())
                    .collect(Collectors.joining(", ")),
            null),
        plain("deploy.placement.max_replicas_per_node", PLACEMENT + "/MaxReplicas"));
  }

  private static List<Row> rollout(String name, String pointer) {
    return List.of(
        whole(name + ".parallelism", pointer + "/Parallelism", Json::text, "1"),
        whole(name + ".delay", pointer + "/Delay", SpecText::nonZeroDuration, null),
        whole(name + ".failure_action", pointer + "/FailureAction", Json::text, "pause"),
        whole(name + ".monitor", pointer + "/Monitor", SpecText::nonZeroDuration, "5s"),
        whole(
            name + ".max_failure_ratio",
            pointer + "/MaxFailureRatio",
            ratio -> ratio.floatValue() == 0 ? "" : String.valueOf(ratio.floatValue()),
            null),
        whole(name + ".order", pointer + "/Order", Json::text, "stop-first"));
  }

  static JsonField labels(String pointer) {
    return JsonField.entries(pointer, key -> !SpecText.isBookkeeping(key));
  }

  private static Row files(FileKind kind) {
    return new Row(
        kind.section(),
        items(
            kind.pointer(),
            each -> SpecText.fileTarget(kind, each),
            each -> SpecText.fileReference(kind, each)),
        null);
  }

  private static JsonField.Items items(
      String pointer, Function<JsonNode, String> key, Function<JsonNode, String> text) {
    return JsonField.items(pointer, key, text.andThen(Value::of));
  }

  private static Row plain(String name, String pointer) {
    return whole(name, pointer, SpecText::nonZero, null);
  }

  private static Row set(String name, String pointer, Function<JsonNode, String> item) {
    return whole(name, pointer, items -> SpecText.set(items, item), null);
  }

  /** {@code text} is empty for what is unset. */
  private static Row whole(
      String name, String pointer, Function<JsonNode, String> text, @Nullable String fallback) {
    return new Row(
        name,
        JsonField.whole(
            pointer,
            node ->
                Optional.of(text.apply(node))
                    .filter(each -> !each.isEmpty())
                    .map(Value::of)
                    .orElse(null)),
        fallback == null ? null : Value.of(fallback));
  }
}
