package dev.driftline.feature.adopt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.yaml.YamlWriter;
import dev.driftline.desired.edit.EnvFileEdit;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.mode.compose.reverse.LiveProject;
import dev.driftline.mode.compose.reverse.Surroundings;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The files for some running containers.
 *
 * @param files text by name; only {@link #ENV_FILE} holds secrets
 * @param secrets the names of the variables in it
 */
public record Draft(Map<String, String> files, List<String> secrets) {
  public static final String COMPOSE_FILE = "compose.yaml";
  public static final String ENV_FILE = ".env";

  /** {@code pinned} holds the keys of the networks whose subnets are to be written. */
  public static Draft of(Surroundings around, SecretNames names, Set<String> pinned) {
    ObjectNode project = LiveProject.document(around, pinned);
    Map<String, String> files = new TreeMap<>();
    project
        .path("services")
        .forEachEntry((name, service) -> extractProfile(name, (ObjectNode) service, files));
    project.path("services").forEach(service -> shortenNetworks((ObjectNode) service));

    SecretMover mover = new SecretMover(names, around.services().keySet());
    files.put(COMPOSE_FILE, YamlWriter.write(mover.move(project)));
    if (!mover.variables().isEmpty()) {
      files.put(
          ENV_FILE,
          mover.variables().entrySet().stream()
              .map(variable ->
                  variable.getKey() + "=" + EnvFileEdit.spell(variable.getValue()) + "\n")
              .collect(Collectors.joining()));
      files.put(".gitignore", ENV_FILE + "\n");
    }
    return new Draft(files, List.copyOf(mover.variables().keySet()));
  }

  /** The keys of the networks whose subnets are among these fields. */
  public String compose() {
    return Objects.requireNonNull(files.get(COMPOSE_FILE));
  }

  /** The engine keeps a seccomp profile's content, and a compose file names a file. */
  private static void extractProfile(String name, ObjectNode service, Map<String, String> files) {
    if (service.path("security_opt") instanceof ArrayNode options) {
      for (int i = 0; i < options.size(); i++) {
        String option = options.path(i).asText();
        if (option.startsWith("seccomp={")) {
          String file = "seccomp-" + name.replaceAll("[^\\w.-]", "_") + ".json";
          files.put(file, option.substring(option.indexOf('{')) + "\n");
          options.set(i, "seccomp=" + file);
        }
      }
    }
  }

  private static void shortenNetworks(ObjectNode service) {
    JsonNode networks = service.path("networks");
    List<String> keys = networks.propertyStream().map(Map.Entry::getKey).toList();
    if (networks.valueStream().allMatch(JsonNode::isEmpty)) {
      if (keys.isEmpty() || keys.equals(List.of("default"))) {
        service.remove("networks");
      } else {
        service.set("networks", Json.array(keys));
      }
    }
  }

  @Override
  public String toString() {
    return files.keySet().toString(); // the env file holds secrets
  }
}
