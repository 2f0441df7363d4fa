package dev.driftline.desired.compose.load;

import dev.driftline.desired.compose.syntax.PortMapping;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Where;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** The rules that hold for everything declared, whether or not it is in use. */
final class Declarations {
  private static final Pattern CONTAINER_NAME = Pattern.compile("[a-zA-Z0-9][a-zA-Z0-9_.-]");
  private static final Pattern PULL_POLICY =
      Pattern.compile(
          "always|never|build|if_not_present|missing|refresh|daily|weekly|every_\\d+[wdhms]");

  private Declarations() {}

  static void check(Node project) {
    each(project, "services", Declarations::service);
    each(project, "volumes", Declarations::volume);
    each(
        project,
        "configs",
        (config, where) -> content(config, List.of("file", "environment", "content"), where));
    each(
        project,
        "secrets",
        (secret, where) -> content(secret, List.of("file", "environment"), where));
  }

  static void each(Node project, String section, BiConsumer<Node, Where> check) {
    Where where = Where.TOP.then(section);
    project
        .get(section)
        .entries()
        .forEach((name, member) -> check.accept(member, where.then(name)));
  }

  private static void service(Node service, Where where) {
    Node name = service.get("container_name");
    if (!name.isNull() && !CONTAINER_NAME.matcher(name.text()).find()) {
      throw where.then("container_name").fault(name, "must be two or more letters, digits and _.-");
    }
    Node policy = service.get("pull_policy");
    if (!policy.isNull() && !PULL_POLICY.matcher(policy.text()).find()) {
      throw where
          .then("pull_policy")
          .fault(
              policy,
              "must be always, never, missing, build, daily, weekly or a period such as every_12h");
    }
    for (Node port : service.get("ports").items()) {
      if (port.has("host_ip") && !PortMapping.isAddress(port.get("host_ip").text())) {
        throw where
            .then("ports")
            .fault(port.get("host_ip"), "has a host_ip that is not an IP address");
      }
    }
    for (Node mount : service.get("volumes").items()) {
      if (mount.get("type").text().equals("bind") && !mount.has("source")) {
        throw where.then("volumes").fault(mount, "has a bind mount without a source");
      }
    }
    service
        .get("build")
        .get("ssh")
        .entries()
        .forEach((id, path) -> {
          if (path.isNull() && !id.equals("default")) {
            throw where.then("build").then("ssh").fault(path, "must list default or ID=PATH");
          }
        });
    for (Node context : service.get("build").get("additional_contexts").entries().values()) {
      if (context.text().isEmpty()) {
        throw where
            .then("build")
            .then("additional_contexts")
            .fault(context, "must list NAME=CONTEXT");
      }
    }
    for (Node request : Defaults.deviceRequests(service)) {
      if (request.has("count") && request.has("device_ids")) {
        throw where.fault(request, "asks for devices by both count and device_ids. Keep one");
      }
    }
    for (Node rule : service.get("develop").get("watch").items()) {
      if (rule.get("path").text().isEmpty()) {
        throw where.then("develop").fault(rule, "watches an empty path");
      }
    }
  }

  private static void volume(Node volume, Where where) {
    for (String key : List.of("driver", "driver_opts", "labels")) {
      if (volume.has(key) && volume.get("external").value().asBoolean()) {
        throw where.fault(volume.get(key), "is external, so it cannot have " + key);
      }
    }
  }

  private static void content(Node resource, List<String> kinds, Where where) {
    long given = kinds.stream().filter(resource::has).count();
    if (given > 1
        || (given == 0
            && !resource.has("driver")
            && !resource.has(SecretProviders.COMMAND)
            && !resource.get("external").value().asBoolean())) {
      throw where.fault(resource, "needs exactly one of " + String.join(", ", kinds));
    }
  }
}
