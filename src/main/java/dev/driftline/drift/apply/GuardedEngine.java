package dev.driftline.drift.apply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.BodyReader;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.Handshake;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** An engine that sends a change only if {@code check} does not throw. Reads pass freely. */
record GuardedEngine(Engine engine, Runnable check) implements Engine {
  @Override
  public JsonNode get(ApiPath path) {
    return engine.get(path);
  }

  @Override
  public JsonNode post(ApiPath path, @Nullable JsonNode body, Duration limit) {
    check.run();
    return engine.post(path, body, limit);
  }

  @Override
  public void delete(ApiPath path) {
    check.run();
    engine.delete(path);
  }

  @Override
  public <T> T stream(ApiCall call, BodyReader<T> reader) {
    if (!call.onlyReads()) {
      check.run();
    }
    return engine.stream(call, reader);
  }

  @Override
  public Semaphore steps() {
    return engine.steps();
  }

  @Override
  public Handshake handshake() {
    return engine.handshake();
  }

  /** It is asked for just before a program such as {@code docker build} changes the host. */
  @Override
  public Map<String, String> dockerEnvironment() {
    check.run();
    return engine.dockerEnvironment();
  }

  @Override
  public List<String> warnings() {
    return engine.warnings();
  }

  @Override
  public void close() {
    engine.close();
  }
}
