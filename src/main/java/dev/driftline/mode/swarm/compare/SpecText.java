package dev.driftline.mode.swarm.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.syntax.Durations;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.mode.swarm.placement.Constraint;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.ServiceImage;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The parts of a spec as text, such that equal text means equal effect. Unset is empty. */
final class SpecText {
  private SpecText() {}

  /** A mapping without the bookkeeping of Docker and Driftline. */
  static Map<String, String> own(JsonNode mapping) {
    Map<String, String> entries = new TreeMap<>(Json.stringMap(mapping));
    entries.keySet().removeIf(SpecText::isBookkeeping);
    return entries;
  }

  static boolean isBookkeeping(String label) {
    return label.equals(SwarmState.NAMESPACE)
        || label.equals(ServiceImage.LABEL)
        || label.startsWith(DriftlineLabels.PREFIX);
  }

  /** A scalar, where zero and false mean unset. */
  static String nonZero(JsonNode value) {
    boolean zero =
        (value.isNumber() && value.asDouble() == 0) || (value.isBoolean() && !value.asBoolean());
    return zero ? "" : Json.text(value);
  }

  static String duration(JsonNode nanos) {
    return nanos.isNumber() ? Durations.format(nanos.asLong()) : "";
  }

  static String nonZeroDuration(JsonNode nanos) {
    return nanos.asLong() == 0 ? "" : duration(nanos);
  }

  static String set(JsonNode items, Function<JsonNode, String> format) {
    return items.valueStream().map(format).distinct().sorted().collect(Collectors.joining(", "));
  }

  /** Every value that is set in a group of options, however deep. */
  static String options(JsonNode group) {
    return options("", group).sorted().collect(Collectors.joining(", "));
  }

  private static Stream<String> options(String path, JsonNode node) {
    if (node.isObject()) {
      return node.propertyStream()
          .filter(entry -> !isBookkeeping(entry.getKey()))
          .flatMap(entry ->
              options(
                  path.isEmpty() ? entry.getKey() : path + "." + entry.getKey(), entry.getValue()));
    }
    String value =
        node.isArray()
            ? node.valueStream().map(Json::compact).collect(Collectors.joining(", "))
            : nonZero(node);
    return value.isEmpty() ? Stream.empty() : Stream.of(path + "=" + value);
  }

  static String port(JsonNode port) {
    int published = port.path("PublishedPort").asInt();
    return (published == 0 ? "" : published + ":")
        + port.path("TargetPort").asInt()
        + "/"
        + port.path("Protocol").asText("tcp")
        + (port.path("PublishMode").asText().equals("host") ? " (host)" : "");
  }

  static String mountSource(JsonNode mount) {
    String source = Json.text(mount.path("Source"));
    return (mount.path("Type").asText("volume")
            + " "
            + (source.startsWith("/") ? PosixPaths.clean(source) : source))
        .strip();
  }

  static String mount(JsonNode mount) {
    ObjectNode settings = Json.object();
    for (String group : List.of("BindOptions", "VolumeOptions", "TmpfsOptions")) {
      mount.path(group).forEachEntry((key, value) -> settings.set(key, value.deepCopy()));
    }
    if (settings.path("Propagation").asText().equals("rprivate")) {
      settings.remove("Propagation");
    }
    if (settings.at("/DriverConfig/Name").asText().equals("local")) {
      settings.withObject("/DriverConfig").remove("Name");
    }
    return joined(
        mountSource(mount),
        mount.path("ReadOnly").asBoolean() ? "read-only" : "",
        options(settings));
  }

  static String network(JsonNode attachment) {
    String aliases = set(attachment.path("Aliases"), Json::text);
    return joined(
        aliases.isEmpty() ? "attached" : "as " + aliases, options(attachment.path("DriverOpts")));
  }

  static String fileTarget(FileKind kind, JsonNode reference) {
    if (!reference.hasNonNull("File")) {
      return "credential_spec";
    }
    String target = Json.text(reference.at("/File/Name"));
    return PosixPaths.clean(target.startsWith("/") ? target : kind.folder() + target);
  }

  static String fileReference(FileKind kind, JsonNode reference) {
    JsonNode file = reference.path("File");
    String owner = file.path("UID").asText("0") + ":" + file.path("GID").asText("0");
    String mode = "0" + Integer.toOctalString(file.path("Mode").asInt());
    return joined(
        Json.text(reference.path(kind.nameKey())),
        owner.equals("0:0") ? "" : "owner " + owner,
        mode.equals("0444") || !file.isObject() ? "" : "mode " + mode);
  }

  static String restart(JsonNode policy) {
    if (!policy.isObject()) {
      return "";
    }
    String delay = duration(policy.path("Delay"));
    return joined(
        policy.path("Condition").asText("any"),
        named("delay", delay.equals("5s") ? "" : delay),
        named("max_attempts", nonZero(policy.path("MaxAttempts"))),
        named("window", nonZeroDuration(policy.path("Window"))));
  }

  /** The scheduler trims both parts and ignores the value's case. */
  static String constraint(JsonNode written) {
    return Constraint.parse(written.asText()).map(Constraint::canonical).orElse(written.asText());
  }

  static String genericResource(JsonNode resource) {
    JsonNode spec =
        resource.path(
            resource.has("NamedResourceSpec") ? "NamedResourceSpec" : "DiscreteResourceSpec");
    return spec.path("Kind").asText() + "=" + spec.path("Value").asText("0");
  }

  private static String named(String name, String value) {
    return value.isEmpty() ? "" : name + " " + value;
  }

  private static String joined(String... parts) {
    return Arrays.stream(parts).filter(part -> !part.isEmpty()).collect(Collectors.joining(", "));
  }
}
