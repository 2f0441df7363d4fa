package dev.driftline.actual.engine;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * One host's Engine API, as raw JSON. It connects on first use, again after a failure, and is safe
 * to share between threads. Every call has a time limit and fails with an {@link EngineException}.
 */
public interface Engine extends AutoCloseable {
  JsonNode get(ApiPath path);

  /** Empty on a 404. */
  default Optional<JsonNode> find(ApiPath path) {
    try {
      return Optional.of(get(path));
    } catch (EngineException e) {
      if (e.saysAbsent()) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** As {@link #find} for each, in fewer round trips. */
  default List<Optional<JsonNode>> findAll(List<ApiPath> paths, ParsedAnswers known) {
    return paths.stream().map(this::find).toList();
  }

  /** A 304, as for a container that is already stopped, counts as success. */
  default JsonNode post(ApiPath path, @Nullable JsonNode body) {
    return post(path, body, ApiCall.CHANGE_LIMIT);
  }

  /** For calls that take long by design, such as a stop with a grace period. */
  JsonNode post(ApiPath path, @Nullable JsonNode body, Duration limit);

  void delete(ApiPath path);

  /**
   * Hands the body of a successful answer to {@code reader} as it arrives, on another thread. An
   * interrupt of the caller ends the call.
   */
  <T> T stream(ApiCall call, BodyReader<T> reader);

  /**
   * One permit for each step that may run at a time. Some connections stay free for reads and for
   * the locks' beats.
   */
  Semaphore steps();

  /** Connects if need be. */
  Handshake handshake();

  /** Variables that point the user's own {@code docker} at this host; an empty one is unset. */
  Map<String, String> dockerEnvironment();

  /** What is unsafe about the connection, such as TCP without TLS. */
  List<String> warnings();

  @Override
  void close();
}
