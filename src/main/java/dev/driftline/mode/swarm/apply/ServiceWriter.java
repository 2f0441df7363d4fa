package dev.driftline.mode.swarm.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.read.SwarmReader;
import dev.driftline.actual.registry.SwarmApi;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.apply.Step;
import dev.driftline.drift.apply.SyncFailure;
import dev.driftline.drift.plan.Action;
import dev.driftline.mode.swarm.plan.SwarmOperation.Deploy;
import dev.driftline.mode.swarm.plan.SwarmOperation.Remove;
import dev.driftline.mode.swarm.spec.FileKind;
import dev.driftline.mode.swarm.spec.ServiceImage;
import dev.driftline.mode.swarm.spec.SpecPaths;
import java.time.Duration;

/** Hands specs and removals to the manager. */
record ServiceWriter(Engine engine, Computer computer) {
  private static final int ATTEMPTS = 10;
  private static final Duration SHUTDOWN_MARGIN = Duration.ofSeconds(30);
  private static final Duration RELEASE_LIMIT = Duration.ofSeconds(60);

  /** Returns the service's ID. {@code swarm} must have the configs and secrets that it needs. */
  String write(Deploy deploy, SwarmState swarm, Step step) {
    ObjectNode spec = withIds(deploy.spec(), swarm);
    SwarmService live = deploy.live();
    if (live == null) {
      return create(spec);
    }
    return deploy.action() == Action.RECREATE
        ? recreate(live, spec, step)
        : update(live, spec, step);
  }

  /** The manager counts a network as used for a moment after its last service has gone. */
  void remove(Remove remove, Step step) {
    long deadline = System.nanoTime() + RELEASE_LIMIT.toNanos();
    while (true) {
      try {
        engine.delete(ApiPath.of("/{}s/{}", remove.type(), remove.id()));
        return;
      } catch (EngineException e) {
        if (!e.getMessage().contains("in use by task") || System.nanoTime() - deadline > 0) {
          throw e;
        }
        step.pause();
      }
    }
  }

  private String create(JsonNode spec) {
    return new SwarmApi(engine, computer)
        .post(ApiPath.of("/services/create"), spec, ServiceImage.of(spec))
        .path("ID")
        .asText();
  }

  /** The manager raises a service's version by itself too, so only a changed spec is a conflict. */
  private String update(SwarmService planned, JsonNode spec, Step step) {
    for (int attempt = 1; ; attempt++) {
      ApiPath path =
          ApiPath.of("/services/{}/update", planned.id())
              .with("version", String.valueOf(unchanged(planned).version()));
      try {
        new SwarmApi(engine, computer).post(path, spec, ServiceImage.of(spec));
        return planned.id();
      } catch (EngineException e) {
        if (attempt == ATTEMPTS || !e.getMessage().contains("update out of sequence")) {
          throw e;
        }
        step.pause();
      }
    }
  }

  private SwarmService unchanged(SwarmService planned) {
    SwarmService now = new SwarmService(engine.get(ApiPath.of("/services/{}", planned.id())));
    if (!now.spec().equals(planned.spec())) {
      throw new SyncFailure(
          "Someone else changed "
              + planned.name()
              + " meanwhile, so it was left as it is. Plan again.");
    }
    return now;
  }

  private String recreate(SwarmService old, JsonNode spec, Step step) {
    engine.delete(ApiPath.of("/services/{}", unchanged(old).id()));
    try {
      awaitShutdown(old, step);
      return create(spec);
    } catch (DriftlineException e) {
      create(old.spec());
      throw new SyncFailure(
          e.getMessage() + " " + old.name() + " was created again as it had been.");
    }
  }

  /** Old and new tasks must not share a volume. Only a node that is down outlasts the wait. */
  private void awaitShutdown(SwarmService old, Step step) {
    step.doing("waiting for the old tasks to stop");
    long start = System.nanoTime();
    while (true) {
      SwarmState now = SwarmReader.progress(engine, old.stack());
      Duration waited = Duration.ofNanos(System.nanoTime() - start).minus(SHUTDOWN_MARGIN);
      if (now.tasksOf(old).stream()
          .filter(task -> task.state().equals("running"))
          .allMatch(task -> waited.compareTo(RolloutLimits.grace(old, task, now)) > 0)) {
        return;
      }
      step.pause();
    }
  }

  private static ObjectNode withIds(ObjectNode named, SwarmState swarm) {
    ObjectNode spec = named.deepCopy();
    for (FileKind kind : FileKind.values()) {
      for (JsonNode reference : spec.at(kind.pointer())) {
        ((ObjectNode) reference)
            .put(kind.label() + "ID", idOf(kind, reference.path(kind.nameKey()).asText(), swarm));
      }
    }
    if (spec.at(SpecPaths.CREDENTIALS) instanceof ObjectNode credentials
        && !credentials.path("Config").asText().isEmpty()) {
      credentials.put("Config", idOf(FileKind.CONFIG, credentials.path("Config").asText(), swarm));
    }
    return spec;
  }

  private static String idOf(FileKind kind, String name, SwarmState swarm) {
    return kind.in(swarm).stream()
        .filter(file -> file.name().equals(name))
        .findFirst()
        .orElseThrow(() -> new SyncFailure(kind.label() + " " + name + " no longer exists."))
        .id();
  }
}
