package dev.driftline.desired.compose.load;

import dev.driftline.base.Suggestions;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Where;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks that each active service agrees with itself and with the rest of the project. */
final class Consistency {
  private static final Set<String> TEST_KINDS = Set.of("CMD", "CMD-SHELL", "NONE");

  private Consistency() {}

  static void check(Node project, Map<String, Node> inactive) {
    Map<String, Where> containerNames = new HashMap<>();
    Declarations.each(
        project,
        "services",
        (service, where) -> {
          image(service, project, where);
          references(service, project, where);
          settings(service, where);
          mounts(service, where);
          Node name = service.get("container_name");
          Where holder = name.isNull() ? null : containerNames.put(name.text(), where);
          if (holder != null) {
            throw where.fault(name, "has the same container_name as " + holder);
          }
        });
    Dependencies.check(project.get("services"), inactive);
  }

  private static void image(Node service, Node project, Where where) {
    Node build = service.get("build");
    if (build.isNull() && service.get("image").text().isEmpty() && !service.has("provider")) {
      throw where.fault(service, "needs an image or a build");
    }
    if (!build.get("dockerfile").text().isEmpty()
        && !build.get("dockerfile_inline").text().isEmpty()) {
      throw where.fault(build, "has both dockerfile and dockerfile_inline. Keep one");
    }
    for (Node context : build.get("additional_contexts").entries().values()) {
      String text = context.text();
      if (text.startsWith(Defaults.SERVICE_PREFIX)
          && !project
              .get("services")
              .get(text.substring(Defaults.SERVICE_PREFIX.length()))
              .has("build")) {
        throw where.fault(context, "builds on a service that is not an active one with a build");
      }
    }
    List<Node> platforms = build.get("platforms").items();
    String platform = service.get("platform").text();
    if (!platforms.isEmpty()
        && !platform.isEmpty()
        && platforms.stream().map(Node::text).noneMatch(platform::equals)) {
      throw where.fault(
          service.get("platform"), "has a platform that build.platforms does not list");
    }
  }

  private static void references(Node service, Node project, Where where) {
    if (!service.get("network_mode").text().isEmpty()
        && !service.get("networks").entries().isEmpty()) {
      throw where.fault(
          service.get("network_mode"), "has both network_mode and networks. Keep one");
    }
    for (Selection.Reference reference : Selection.references(service)) {
      Set<String> declared = project.get(reference.section()).entries().keySet();
      if (!declared.contains(reference.name())) {
        throw where.fault(
            reference.node(),
            "uses \""
                + reference.name()
                + "\", which the top-level "
                + reference.section()
                + " do not declare."
                + Suggestions.didYouMean(reference.name(), declared));
      }
    }
  }

  private static void settings(Node service, Where where) {
    List<Node> test = service.get("healthcheck").get("test").items();
    if (!test.isEmpty() && !TEST_KINDS.contains(test.getFirst().text())) {
      throw where
          .then("healthcheck")
          .then("test")
          .fault(test.getFirst(), "must start with CMD, CMD-SHELL or NONE");
    }
    Node replicas = service.get("deploy").get("replicas");
    if (service.has("scale")
        && !replicas.isNull()
        && !replicas.value().equals(service.get("scale").value())) {
      throw where.fault(replicas, "sets scale and deploy.replicas to different values");
    }
    if (service.has("container_name")
        && Math.max(replicas.value().asLong(), service.get("scale").value().asLong()) > 1) {
      throw where.fault(
          service.get("container_name"),
          "has several replicas, which cannot share one container_name");
    }
    agree(service, "cpus", "limits", "cpus", where);
    agree(service, "mem_limit", "limits", "memory", where);
    agree(service, "mem_reservation", "reservations", "memory", where);
    agree(service, "pids_limit", "limits", "pids", where);
    for (Node rule : service.get("develop").get("watch").items()) {
      if (rule.get("target").text().isEmpty() && rule.get("action").text().startsWith("sync")) {
        throw where.then("develop").fault(rule, "needs a target for each path that it syncs");
      }
    }
  }

  private static void agree(Node service, String key, String group, String twin, Where where) {
    Node own = service.get(key);
    Node resources = service.get("deploy").get("resources").get(group);
    if (!own.isNull()
        && !own.text().equals("0")
        && !resources.isNull()
        && !own.text().equals(resources.get(twin).text())) {
      throw where.fault(
          own,
          "sets "
              + key
              + ", so deploy.resources."
              + group
              + "."
              + twin
              + " must have the same value");
    }
  }

  private static void mounts(Node service, Where where) {
    Set<String> targets = new HashSet<>();
    List<Node> mounts = new ArrayList<>(service.get("tmpfs").items());
    mounts.addAll(service.get("volumes").items());
    for (Node mount : mounts) {
      String target =
          mount.has("target") ? mount.get("target").text() : Defaults.beforeColon(mount.text());
      if (!targets.add(target)) {
        throw where.fault(mount, "has two mounts with this target");
      }
    }
  }
}
