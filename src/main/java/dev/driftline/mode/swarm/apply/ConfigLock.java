package dev.driftline.mode.swarm.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.drift.apply.LockStore;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;

/** A lock on a whole swarm: a config, which every manager sees. Its pulse is a label. */
public record ConfigLock(Engine engine, String namespace) implements LockStore {
  private static final String PULSE = DriftlineLabels.PREFIX + "pulse";
  private static final int LONGEST_NAME = 64;

  @Override
  public String name() {
    int room = LONGEST_NAME - DriftlineLabels.LOCK_SUFFIX.length();
    return (namespace.length() > room ? Hashes.sha256(namespace).substring(0, room) : namespace)
        + DriftlineLabels.LOCK_SUFFIX;
  }

  @Override
  public String create(Map<String, String> labels) {
    ObjectNode spec =
        Json.object()
            .put("Name", name())
            .put("Data", Base64.getEncoder().encodeToString("lock".getBytes(UTF_8)))
            .set("Labels", Json.object(labels));
    return Json.text(engine.post(ApiPath.of("/configs/create"), spec).path("ID"));
  }

  @Override
  public Optional<Seen> look() {
    return engine
        .find(path(name()))
        .map(SwarmFile::new)
        .map(lock -> new Seen(lock.id(), lock.labels(), lock.label(PULSE)));
  }

  @Override
  public boolean exists(String id) {
    return engine.find(path(id)).isPresent();
  }

  @Override
  public void beat(String id, long count) {
    SwarmFile lock = new SwarmFile(engine.get(path(id)));
    JsonNode spec = lock.spec();
    spec.withObject("/Labels").put(PULSE, Long.toString(count));
    engine.post(
        ApiPath.of("/configs/{}/update", id).with("version", String.valueOf(lock.version())), spec);
  }

  @Override
  public void remove(String id) {
    try {
      engine.delete(path(id));
    } catch (EngineException e) {
      if (e.status() == 0 || exists(id)) {
        throw e;
      }
    }
  }

  private static ApiPath path(String nameOrId) {
    return ApiPath.of("/configs/{}", nameOrId);
  }
}
