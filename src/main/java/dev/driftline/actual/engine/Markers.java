package dev.driftline.actual.engine;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;

/**
 * Containers without an image. Most never start, and only hold a name and labels for all to see.
 */
public final class Markers {
  private static final String REPOSITORY = "driftline-empty";

  private static final Duration LOAD_LIMIT = Duration.ofSeconds(45);

  private final Engine engine;
  private final String project;
  private boolean usedImage;

  public Markers(Engine engine, String project) {
    this.engine = engine;
    this.project = project;
  }

  /** One that never starts. Returns the ID. */
  public String create(String name, Map<String, String> labels) {
    ObjectNode body = Json.object().set("Labels", Json.object(labels));
    body.putArray("Entrypoint").add("never-started");
    body.putObject("HostConfig").put("NetworkMode", "none");
    return create(name, body);
  }

  /** Returns the ID. Docker needs no image for it; an engine that does gets an empty one. */
  public String create(String name, ObjectNode body) {
    if (!engine.handshake().podman()) {
      try {
        return create(name, body, "");
      } catch (EngineException e) {
        if (e.status() == 0 || e.status() == 409) {
          throw e;
        }
      }
    }
    usedImage = true;
    if (engine.find(ApiPath.of("/images/{}/json", image())).isEmpty()) {
      loadEmptyImage();
    }
    return create(name, body, image());
  }

  /** One that is gone already is no failure. */
  public void remove(String nameOrId) {
    try {
      engine.delete(ApiPath.of("/containers/{}", nameOrId).with("v", "1"));
    } catch (EngineException e) {
      if (e.status() != 404) {
        throw e;
      }
    }
  }

  /** Removes the empty image, unless a marker still needs it. */
  public void dropImage() {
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

  private String create(String name, ObjectNode body, String image) {
    return Json.text(
        engine
            .post(ApiPath.of("/containers/create").with("name", name), body.put("Image", image))
            .path("Id"));
  }

  private String image() {
    return REPOSITORY + ":" + project;
  }

  private void loadEmptyImage() {
    ApiPath path =
        ApiPath.of("/images/create")
            .with("fromSrc", "-")
            .with("repo", REPOSITORY)
            .with("tag", project)
            .with("changes", "LABEL " + DriftlineLabels.HELPER + "=marker");
    byte[] emptyTar = new byte[1024];
    engine.stream(
        ApiCall.change(ApiCall.Method.POST, path, "application/x-tar", emptyTar).within(LOAD_LIMIT),
        InputStream::readAllBytes);
  }
}
