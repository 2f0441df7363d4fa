package dev.driftline.mode.uncloud;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import java.util.Arrays;
import java.util.List;

/**
 * What a service's definition means to Uncloud, apart from its containers' own settings.
 *
 * @param machines names or IDs; empty for any machine
 */
public record UncloudService(
    Project project,
    String name,
    boolean global,
    int replicas,
    List<String> machines,
    List<PortSpec> ports) {
  /** Throws for what {@code uc deploy} would refuse. */
  public static UncloudService of(Project project, String name) {
    JsonNode definition = project.service(name);
    String mode = definition.at("/deploy/mode").asText("replicated");
    if (!mode.matches("global|replicated")) {
      throw refusal(
          project,
          name,
          "deploy",
          "has a deploy.mode that Uncloud lacks. Use replicated or global.");
    }
    for (int i = 0; i < definition.path("volumes").size(); i++) {
      if (project
          .provenance()
          .localPath(List.of("services", name, "volumes", Integer.toString(i), "source"))
          .isPresent()) {
        throw refusal(
            project,
            name,
            "volumes",
            "binds a relative path, which Uncloud refuses. Use an absolute one, or a config.");
      }
    }
    // To Uncloud, no replicas means one.
    int replicas =
        Math.max(1, definition.at("/deploy/replicas").asInt(definition.path("scale").asInt()));
    return new UncloudService(
        project,
        name,
        mode.equals("global"),
        replicas,
        machines(project, name),
        ports(project, name));
  }

  JsonNode definition() {
    return project.service(name);
  }

  /** Whether {@code uc} makes up the tag from git or the clock as it deploys. */
  boolean tagIsMadeUp() {
    String image = definition().path("image").asText();
    return image.contains("{{")
        || (definition().has("build")
            && !image.substring(image.lastIndexOf('/') + 1).matches(".*[:@].*"));
  }

  boolean mayRunOn(Machine machine) {
    return machines.isEmpty() || machines.stream().anyMatch(machine::isCalled);
  }

  Origin origin(String attribute) {
    return project.origin(name, attribute);
  }

  @Override
  public String toString() {
    return name; // the project holds secrets
  }

  private static List<String> machines(Project project, String name) {
    JsonNode written = project.service(name).path("x-machines");
    List<String> machines =
        (written.isTextual()
                ? Arrays.stream(written.asText().split(",", -1))
                : written.valueStream().map(Json::text))
            .map(String::strip)
            .toList();
    if (machines.contains("")
        || !(written.isMissingNode()
            || written.isNull()
            || written.isArray()
            || written.isTextual())) {
      throw refusal(
          project,
          name,
          "x-machines",
          "needs machine names or IDs in x-machines, as a list or joined by commas.");
    }
    return machines;
  }

  private static List<PortSpec> ports(Project project, String name) {
    JsonNode definition = project.service(name);
    boolean own = definition.hasNonNull("x-ports");
    if (own && (!definition.path("x-ports").isArray() || !definition.path("ports").isEmpty())) {
      throw refusal(project, name, "x-ports", "must have either ports or a list in x-ports.");
    }
    String attribute = own ? "x-ports" : "ports";
    return definition
        .path(attribute)
        .valueStream()
        .map(port -> own ? Json.text(port) : PortSpec.spell(port))
        .map(text ->
            PortSpec.parse(text)
                .orElseThrow(() ->
                    refusal(
                        project,
                        name,
                        attribute,
                        "has a port that Uncloud cannot read. Write [hostname:][port:]port[/http|https], or [address:]port:port[/tcp|udp]@host.")))
        .toList();
  }

  private static InputException refusal(
      Project project, String name, String attribute, String problem) {
    return new InputException(
        project.origin(name, attribute), "The service \"" + name + "\" " + problem);
  }
}
