package dev.driftline.feature.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.Markers;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/**
 * The restore points of a stack whose files lie on its host. They hold what those files said, so
 * they stay there too: in a volume, as one file each, in a folder that names the format.
 */
record HostPoints(Engine engine, String project) {
  private static final String PURPOSE = "history";
  private static final String FOLDER = "/points";

  void put(String name, RestorePoint point) {
    byte[] content = Json.compact(point.json()).getBytes(UTF_8);
    engine.post(
        ApiPath.of("/volumes/create"), Json.object().put("Name", volume()).set("Labels", labels()));
    inContainer(id -> {
      Archives.put(engine, id, file(name), content, 0600, 0, 0);
      return true;
    });
  }

  Optional<RestorePoint> get(String name) {
    if (engine.find(ApiPath.of("/volumes/{}", volume())).isEmpty()
        || !(inContainer(id -> Archives.get(engine, new FileKey(id, file(name))))
            instanceof LiveFile.Present found)) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          new RestorePoint(
              Json.parse(new String(found.bytes().getBytes(StandardCharsets.ISO_8859_1), UTF_8))));
    } catch (IOException e) {
      throw new DriftlineException("A restore point in the volume " + volume() + " is damaged.", e);
    }
  }

  /** The engine reaches a volume only through a container, which need not start. */
  private <T> T inContainer(Function<String, T> work) {
    ObjectNode body = Json.object().set("Labels", labels());
    body.putArray("Entrypoint").add("never-started");
    body.putObject("HostConfig")
        .put("NetworkMode", "none")
        .putArray("Binds")
        .add(volume() + ":" + FOLDER);
    Markers markers = new Markers(engine, project);
    String id = markers.create(volume() + "-" + UUID.randomUUID().toString().substring(0, 8), body);
    try {
      return work.apply(id);
    } finally {
      markers.remove(id);
      markers.dropImage();
    }
  }

  private ObjectNode labels() {
    return Json.object().put(DriftlineLabels.HELPER, PURPOSE).put(DriftlineLabels.SERVES, project);
  }

  private String volume() {
    return project + "-driftline-" + PURPOSE;
  }

  private static String file(String name) {
    return FOLDER + "/v1/" + name + ".json";
  }
}
