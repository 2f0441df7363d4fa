package dev.driftline.desired.compose.load;

import com.fasterxml.jackson.databind.node.IntNode;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Node.Sequence;
import dev.driftline.desired.compose.tree.Trace;
import java.util.ArrayList;
import java.util.List;

/** Spells out what the files imply: default values, dependencies, networks and resource names. */
final class Defaults {
  static final String SECRETS_FOLDER = "/run/secrets/";
  static final String SERVICE_PREFIX = "service:";

  private Defaults() {}

  static void apply(Node project, String name) {
    Node written = project.get("name");
    boolean named = written.text().equals(name);
    project.entries().put("name", named ? written : Scalar.of(name, project.trace().implied()));
    for (Node service : project.open("services").entries().values()) {
      values(service);
      dependencies(service);
      if (!service.has("provider")
          && !service.has("network_mode")
          && service.open("networks").entries().isEmpty()) {
        service.get("networks").entries().put("default", Scalar.nothing(service.trace().implied()));
      }
      if (service.get("networks").has("default")) {
        project.open("networks").open("default");
      }
    }
    for (String section : List.of("networks", "volumes", "configs", "secrets")) {
      for (String key : List.copyOf(project.get(section).entries().keySet())) {
        Node resource = project.get(section).open(key);
        resource.imply(
            "name", resource.get("external").value().asBoolean() ? key : name + "_" + key);
      }
    }
  }

  /** The requests under {@code gpus} and under the reservations of {@code deploy}. */
  static List<Node> deviceRequests(Node service) {
    List<Node> requests = new ArrayList<>(service.get("gpus").items());
    requests.addAll(
        service.get("deploy").get("resources").get("reservations").get("devices").items());
    return requests;
  }

  private static void values(Node service) {
    if (service.get("pull_policy").text().equals("if_not_present")) {
      service
          .entries()
          .put("pull_policy", Scalar.of("missing", service.get("pull_policy").trace()));
    }
    if (service.has("build") && !service.get("build").has("dockerfile_inline")) {
      service.get("build").imply("dockerfile", "Dockerfile");
    }
    if (service.has("scale") && !service.get("deploy").isNull()) {
      service.get("deploy").entries().putIfAbsent("replicas", service.get("scale"));
    }
    for (Node port : service.get("ports").items()) {
      port.imply("protocol", "tcp");
      port.imply("mode", "ingress");
    }
    for (Node secret : service.get("secrets").items()) {
      secret.imply("target", SECRETS_FOLDER + secret.get("source").text());
    }
    for (Node mount : service.get("volumes").items()) {
      Node target = mount.get("target");
      mount.entries().put("target", Scalar.of(PosixPaths.clean(target.text()), target.trace()));
    }
    for (Node request : deviceRequests(service)) {
      if (!request.has("device_ids")) {
        request
            .entries()
            .putIfAbsent("count", new Scalar(IntNode.valueOf(-1), request.trace().implied()));
      }
    }
    for (Node hook : service.get("pre_start").items()) {
      hook.imply("image", service.get("image").text());
    }
    if (service.has("dns")) {
      service.entries().put("dns", withoutBlanks(service.get("dns")));
    }
  }

  private static Node withoutBlanks(Node list) {
    List<Node> kept = new ArrayList<>();
    Trace trace = list.trace();
    for (Node item : list.items()) {
      if (item.text().isEmpty()) {
        trace = trace.plus(item.trace().uses());
      } else {
        kept.add(item);
      }
    }
    return new Sequence(kept, trace);
  }

  private static void dependencies(Node service) {
    for (Node dependency : service.get("depends_on").entries().values()) {
      dependency.imply("required", true);
    }
    for (Node link : service.get("links").items()) {
      dependOn(service, beforeColon(link.text()), link, true);
    }
    for (String namespace : List.of("network_mode", "ipc", "pid", "uts")) {
      Node mode = service.get(namespace);
      if (mode.text().startsWith(SERVICE_PREFIX)) {
        dependOn(service, mode.text().substring(SERVICE_PREFIX.length()), mode, true);
      }
    }
    for (Node source : service.get("volumes_from").items()) {
      if (!source.text().startsWith("container:")) {
        dependOn(service, beforeColon(source.text()), source, false);
      }
    }
  }

  private static void dependOn(Node service, String other, Node cause, boolean restart) {
    Mapping dependency = Mapping.empty(cause.trace().part());
    dependency.imply("condition", "service_started");
    dependency.imply("restart", restart);
    dependency.imply("required", true);
    service.open("depends_on").entries().putIfAbsent(other, dependency);
  }

  static String beforeColon(String text) {
    int colon = text.indexOf(':');
    return colon < 0 ? text : text.substring(0, colon);
  }
}
