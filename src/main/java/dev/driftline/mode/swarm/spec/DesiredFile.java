package dev.driftline.mode.swarm.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.mode.compose.translate.Body;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;

/**
 * A config or secret of a stack.
 *
 * @param key the file's name for it
 * @param spec as it is created, with its content in base64
 */
public record DesiredFile(FileKind kind, String key, boolean external, ObjectNode spec) {
  static DesiredFile of(FileKind kind, String key, Project project, SourceFiles source) {
    JsonNode definition = project.model().path(kind.section()).path(key);
    ObjectNode spec =
        new Body(definition)
            .copy("Name", "name")
            .map("Templating", "template_driver", name -> Json.object().set("Name", name))
            .json();
    spec.set("Labels", DesiredSwarm.labels(definition.path("labels"), project.name()));
    boolean external = definition.path("external").asBoolean();
    if (definition.has("driver")) {
      spec.set(
          "Driver",
          new Body(definition).copy("Name", "driver").copy("Options", "driver_opts").json());
    } else if (!external) {
      Place place = new Place(project, List.of(kind.section(), key));
      byte[] content = content(definition, place, source);
      if (content.length == 0) {
        throw place.fault("is empty, and Swarm stores no empty " + kind.word() + ".");
      }
      spec.put("Data", Base64.getEncoder().encodeToString(content));
    }
    return new DesiredFile(kind, key, external, spec);
  }

  public String name() {
    return Json.text(spec.path("Name"));
  }

  /** In base64; empty when it is external or a driver supplies it. */
  public String data() {
    return Json.text(spec.path("Data"));
  }

  public String text() {
    return new String(Base64.getDecoder().decode(data()), UTF_8);
  }

  private static byte[] content(JsonNode definition, Place place, SourceFiles source) {
    if (definition.has("file")) {
      try {
        return source.read(Path.of(definition.path("file").asText()));
      } catch (DriftlineException e) {
        throw place.fault("has no content. " + e.getMessage());
      }
    }
    String variable = Json.text(definition.path("environment"));
    return place
        .project()
        .variables()
        .getOrDefault(variable, Json.text(definition.path("content")))
        .getBytes(UTF_8);
  }

  @Override
  public String toString() {
    return kind.word() + " " + name(); // the spec holds the content
  }
}
