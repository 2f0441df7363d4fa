package dev.driftline.actual.transport;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.BodyReader;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Handshake;
import dev.driftline.actual.engine.ParsedAnswers;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.base.Json;
import dev.driftline.base.Log;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** An engine behind any {@link Transport}. */
final class HttpEngine implements Engine {
  private static final int LARGEST_ANSWER_MIB = 64;
  private static final Duration PIPELINE_LIMIT = Duration.ofSeconds(5);

  /** Where Docker answers a change to a network with nothing. */
  private static final byte[] PODMANS_OK = {'O', 'K', '\n'};

  private final HostAddress address;
  private final String logName;
  private final Computer computer;
  private final Workers workers = new Workers();
  private @Nullable ConnectionPool pool;
  private volatile boolean pipelines = true;

  HttpEngine(HostAddress address, Computer computer) {
    this.address = address;
    this.logName =
        address.display().replaceFirst("//.*@", "//"); // a mistyped one may hold a password

    this.computer = computer;
  }

  @Override
  public JsonNode get(ApiPath path) {
    ApiCall call = ApiCall.get(path);
    return document(call, stream(call, HttpEngine::bytes));
  }

  /** What a pipeline does not bring is asked for alone, so each fault has only one handling. */
  @Override
  public List<Optional<JsonNode>> findAll(List<ApiPath> paths, ParsedAnswers known) {
    List<ApiCall> reads = paths.stream().map(ApiCall::get).toList();
    List<Optional<byte[]>> early = pipelined(reads);
    List<Optional<JsonNode>> found = new ArrayList<>();
    for (ApiCall read : reads) {
      Optional<byte[]> bytes =
          found.size() < early.size() ? early.get(found.size()) : Optional.empty();
      found.add(
          bytes
              .map(body -> known.of(body, () -> document(read, body)))
              .or(() -> find(read.path())));
    }
    return found;
  }

  @Override
  public JsonNode post(ApiPath path, @Nullable JsonNode body, Duration limit) {
    return json(ApiCall.post(path, body).within(limit));
  }

  @Override
  public void delete(ApiPath path) {
    json(ApiCall.delete(path));
  }

  @Override
  public <T> T stream(ApiCall call, BodyReader<T> reader) {
    try {
      return Log.timed(
          () -> workers.run(call, () -> pool().run(call, reader)),
          "{} {} {}",
          logName,
          call.method(),
          call.path().template());
    } catch (EngineException e) {
      if (e.status() != 0) {
        Log.debug("{} answered with HTTP {}", logName, e.status());
      }
      throw e;
    }
  }

  @Override
  public Semaphore steps() {
    return pool().steps();
  }

  @Override
  public Handshake handshake() {
    return workers.run(ApiCall.get(ApiPath.of("/_ping")), () -> pool().handshake());
  }

  @Override
  public Map<String, String> dockerEnvironment() {
    return Endpoint.of(address, computer).dockerEnvironment();
  }

  @Override
  public List<String> warnings() {
    try {
      return Endpoint.of(address, computer).warnings();
    } catch (EngineException e) {
      return List.of(); // no connection will be made, and the first call says why
    }
  }

  @Override
  public void close() {
    workers.close();
    synchronized (this) {
      if (pool != null) {
        pool.close();
      }
    }
  }

  private synchronized ConnectionPool pool() {
    if (pool == null) {
      pool = new ConnectionPool(Endpoint.of(address, computer).transport(computer));
    }
    return pool;
  }

  private List<Optional<byte[]>> pipelined(List<ApiCall> reads) {
    if (reads.size() < 2 || !pipelines) {
      return List.of();
    }
    try {
      ApiCall first = reads.getFirst().within(PIPELINE_LIMIT);
      return Log.timed(
          () -> workers.run(first, () -> pool().pipeline(reads, HttpEngine::bytes)),
          "{} GET {}, {} at once",
          logName,
          first.path().template(),
          reads.size());
    } catch (EngineException e) {
      if (!(e.getCause() instanceof TimeoutException)) {
        throw e;
      }
      pipelines = false; // a proxy on the way may drop every request but the first
      return List.of();
    }
  }

  private JsonNode json(ApiCall call) {
    return parse(call, stream(call, HttpEngine::bytes));
  }

  private static byte[] bytes(InputStream body) throws IOException {
    return body.readNBytes((LARGEST_ANSWER_MIB << 20) + 1);
  }

  private static JsonNode document(ApiCall call, byte[] bytes) {
    JsonNode answer = parse(call, bytes);
    if (!answer.isContainerNode() && !answer.isNull()) {
      throw unexpected(call);
    }
    return answer;
  }

  private static JsonNode parse(ApiCall call, byte[] bytes) {
    if (bytes.length > LARGEST_ANSWER_MIB << 20) {
      throw new EngineException(
          "The engine's answer to " + call + " is over " + LARGEST_ANSWER_MIB + " MiB.");
    }
    if (Arrays.equals(bytes, PODMANS_OK)) {
      return MissingNode.getInstance();
    }
    try {
      return Json.parse(bytes);
    } catch (IOException e) {
      throw unexpected(call); // without the parser's message, which quotes the answer
    }
  }

  private static EngineException unexpected(ApiCall call) {
    return new EngineException("The engine's answer to " + call + " is cut short or is not JSON.");
  }
}
