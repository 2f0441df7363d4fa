package dev.driftline.drift.apply;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Markers;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Json;
import java.util.Map;
import java.util.Optional;

/**
 * A lock on one engine: a container that never starts. Its pulse is a file, as some engines lack
 * {@code /update}. Where a file is refused, it is the retry count of the restart policy.
 */
public final class ContainerLock implements LockStore {
  private static final String PULSE = "/pulse";

  private final Engine engine;
  private final Markers markers;
  private final String name;

  public ContainerLock(Engine engine, String project) {
    this.engine = engine;
    this.markers = new Markers(engine, project);
    this.name = project + DriftlineLabels.LOCK_SUFFIX;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public String create(Map<String, String> labels) {
    return markers.create(name, labels);
  }

  @Override
  public Optional<Seen> look() {
    return find(name).map(lock -> new Seen(lock.id(), lock.labels(), pulse(lock)));
  }

  @Override
  public boolean exists(String id) {
    return find(id).isPresent();
  }

  @Override
  public void beat(String id, long count) {
    try {
      Archives.put(engine, id, PULSE, Long.toString(count).getBytes(UTF_8), 0644, 0, 0);
    } catch (EngineException e) {
      if (e.status() == 0 || e.status() == 404) {
        throw e;
      }
      engine.post(
          ApiPath.of("/containers/{}/update", id),
          Json.object()
              .set(
                  "RestartPolicy",
                  Json.object().put("Name", "on-failure").put("MaximumRetryCount", count)));
    }
  }

  @Override
  public void remove(String id) {
    markers.remove(id);
  }

  @Override
  public void tidy() {
    markers.dropImage();
  }

  private Optional<Container> find(String nameOrId) {
    return engine.find(ApiPath.of("/containers/{}/json", nameOrId)).map(Container::new);
  }

  private String pulse(Container lock) {
    int retries = lock.hostConfig().at("/RestartPolicy/MaximumRetryCount").asInt();
    return (Archives.get(engine, new FileKey(lock.id(), PULSE)) instanceof LiveFile.Present file
            ? file.bytes()
            : "")
        + (retries == 0 ? "" : "/" + retries);
  }
}
