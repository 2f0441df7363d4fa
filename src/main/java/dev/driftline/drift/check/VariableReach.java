package dev.driftline.drift.check;

import dev.driftline.base.Globs;
import dev.driftline.desired.compose.model.VariableUse;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which compared fields a variable has a say in. */
public final class VariableReach {
  private static final Set<String> BY_KEY =
      Set.of("environment", "labels", "annotations", "sysctls");

  /** The file's keys whose values are compared under other names. */
  private static final Map<String, Set<String>> COMPARED_AS =
      Map.of(
          "scale", Set.of("replicas"),
          "deploy",
              Set.of(
                  "replicas",
                  "mem_limit",
                  "mem_reservation",
                  "cpus",
                  "pids_limit",
                  "restart",
                  "gpus"),
          "env_file", Set.of("environment"),
          "label_file", Set.of("labels"),
          "devices", Set.of("devices", "gpus"));

  private VariableReach() {}

  /** {@code service} is null for a field of a network or volume. */
  public static boolean reaches(VariableUse use, @Nullable String service, String field) {
    List<String> path = use.path();
    if (path.size() < 2) {
      return false;
    }
    String head = field.contains(".") ? field.substring(0, field.indexOf('.')) : field;
    if (!path.getFirst().equals("services")) {
      return service == null
          ? (field + ".").startsWith(path.get(0) + "." + path.get(1) + ".")
          : head.equals(path.getFirst());
    }
    if (path.size() < 3 || !path.get(1).equals(service)) {
      return false;
    }
    String key = path.get(2);
    if (BY_KEY.contains(key) && path.size() > 3) {
      // A variable may be part of the name, as in traefik.http.routers.${NAME}.rule.
      String name = key + "." + path.get(3);
      return field.equals(name)
          || (name.contains("..") && Globs.matches(name.replace("..", ".*."), field));
    }
    if (head.equals("deploy")) {
      return (String.join(".", path.subList(2, path.size())) + ".").startsWith(field + ".");
    }
    return COMPARED_AS.getOrDefault(key, Set.of(key)).contains(head);
  }
}
