package dev.driftline.feature.keep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.base.Json;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.edit.YamlEdit;
import dev.driftline.mode.compose.reverse.MountTargets;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A live value, and its place in a compose file.
 *
 * @param path from the top of the file; the last step may be a mount's target
 * @param value missing when the field is to go
 */
public record Wanted(List<String> path, JsonNode value) {
  /** What follows one of these is a key of the user's, which may hold dots. */
  private static final Pattern KEYED =
      Pattern.compile(
          "((?:deploy\\.)?labels|environment|annotations|sysctls|ulimits|storage_opt|logging\\.options|volumes|tmpfs|driver_opts|ipam\\.options)\\.(.+)");

  private static final Pattern NETWORK =
      Pattern.compile(
          "networks\\.(.+?)(?:\\.(aliases|ipv[46]_address|link_local_ips|driver_opts|interface_name|gw_priority|mac_address))?");
  private static final Set<String> LISTS =
      Set.of(
          "ports",
          "cap_add",
          "cap_drop",
          "dns",
          "dns_search",
          "dns_opt",
          "extra_hosts",
          "group_add",
          "constraints");
  private static final Map<String, String> UNDER_DEPLOY =
      Map.of(
          "cpus", "deploy.resources.limits.cpus",
          "mem_limit", "deploy.resources.limits.memory",
          "pids_limit", "deploy.resources.limits.pids",
          "mem_reservation", "deploy.resources.reservations.memory");

  /**
   * From the service that a container amounts to. A bind under {@code workingDir} is made relative.
   */
  public static Wanted from(
      ObjectNode live, String workingDir, String service, String field, Project project) {
    List<String> steps = steps(field);
    JsonNode value = YamlEdit.at(live, steps);
    if (steps.size() == 2 && steps.getFirst().matches("volumes|tmpfs")) {
      value =
          live.path(steps.getFirst())
              .valueStream()
              .filter(item -> MountTargets.of(item).equals(steps.getLast()))
              .findFirst()
              .orElse(value);
      if (!workingDir.isEmpty() && value.asText().startsWith(workingDir + "/")) {
        value = new TextNode("." + value.asText().substring(workingDir.length()));
      }
    }
    return new Wanted(place(service, field, project, false), value);
  }

  /** From the value as a report shows it, which for plain values is Compose's own spelling. */
  public static Wanted from(Difference difference, Project project, boolean swarm) {
    String field = difference.field().field();
    List<String> path;
    if (difference.service() == null) {
      String[] parts = field.split("\\.", 3);
      path =
          Stream.concat(Stream.of(parts[0], parts[1]), steps(parts[parts.length - 1]).stream())
              .toList();
    } else {
      path = place(difference.service(), field, project, swarm);
    }
    Shown actual = difference.field().actual();
    return new Wanted(
        path, actual == null ? MissingNode.getInstance() : typed(actual.reveal(), path));
  }

  private static JsonNode typed(String text, List<String> path) {
    if (path.get(path.size() - 2).matches("environment|labels|options|driver_opts")) {
      return new TextNode(text);
    }
    if (LISTS.contains(path.getLast())) {
      return Json.array(List.of(text.split(", ", -1)));
    }
    if (text.matches("\\d+ [KMG]iB")) {
      return new TextNode(text.replace(" ", "").replace("iB", "").toLowerCase(Locale.ROOT));
    }
    if (text.matches("true|false")) {
      return BooleanNode.valueOf(text.equals("true"));
    }
    return text.matches("0|[1-9]\\d{0,15}") && !path.getLast().matches("user|cpus")
        ? new LongNode(Long.parseLong(text))
        : new TextNode(text);
  }

  private static List<String> place(String service, String field, Project project, boolean swarm) {
    JsonNode declared = project.service(service);
    String attribute = UNDER_DEPLOY.getOrDefault(field, field);
    if (field.equals("replicas")) {
      attribute = declared.has("scale") ? "scale" : "deploy.replicas";
    } else if (!swarm && YamlEdit.at(declared, steps(attribute)).isMissingNode()) {
      attribute = field;
    }
    return Stream.concat(Stream.of("services", service), steps(attribute).stream()).toList();
  }

  private static List<String> steps(String field) {
    Matcher network = NETWORK.matcher(field);
    if (network.matches()) {
      return Stream.of("networks", network.group(1), network.group(2))
          .filter(Objects::nonNull)
          .toList();
    }
    Matcher keyed = KEYED.matcher(field);
    return keyed.matches()
        ? Stream.concat(Stream.of(keyed.group(1).split("\\.", -1)), Stream.of(keyed.group(2)))
            .toList()
        : List.of(field.split("\\.", -1));
  }

  @Override
  public String toString() {
    return String.join(".", path); // the value may be a secret
  }
}
