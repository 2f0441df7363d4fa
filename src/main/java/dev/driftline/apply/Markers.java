package dev.driftline.apply;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.engine.ApiPath;
import dev.driftline.engine.EmptyImage;
import dev.driftline.engine.Engine;
import dev.driftline.engine.EngineException;
import dev.driftline.model.Json;
import java.util.Map;

/** Containers that never start. They only hold a name and labels, for every desk to see. */
final class Markers {
  private static final String REPOSITORY = "driftline-empty";

  private final Engine engine;
  private final String project;
  private boolean usedImage;

  Markers(Engine engine, String project) {
    this.engine = engine;
    this.project = project;
  }

  /** Returns the ID. Docker needs no image for it; an engine that does gets an empty one. */
  String create(String name, Map<String, String> labels) {
    if (!engine.handshake().podman()) {
      try {
        return create(name, labels, "");
      } catch (EngineException e) {
        if (e.status() == 0 || e.status() == 409) {
          throw e;
        }
      }
    }
    usedImage = true;
    if (engine.find(ApiPath.of("/images/{}/json", image())).isEmpty()) {
      EmptyImage.load(engine, REPOSITORY, project, "marker");
    }
    return create(name, labels, image());
  }

  /** One that is gone already is no failure. */
  void remove(String nameOrId) {
    try {
      engine.delete(ApiPath.of("/containers/{}", nameOrId));
    } catch (EngineException e) {
      if (e.status() != 404) {
        throw e;
      }
    }
  }

  /** Removes the empty image, unless a marker still needs it. */
  void dropImage() {
    try {
      if (usedImage || engine.handshake().podman()) {
        engine.delete(ApiPath.of("/images/{}", image()));
      }
    } catch (EngineException e) {
      if (e.status() == 0) {
        throw e;
      }
    }
  }

  private String create(String name, Map<String, String> labels, String image) {
    ObjectNode body = Json.object().put("Image", image).set("Labels", Json.object(labels));
    body.putArray("Entrypoint").add("never-started");
    body.putObject("HostConfig").put("NetworkMode", "none");
    return Json.text(
        engine.post(ApiPath.of("/containers/create").with("name", name), body).path("Id"));
  }

  private String image() {
    return REPOSITORY + ":" + project;
  }
}
