package dev.driftline.actual.transport;

import static dev.driftline.lab.LocalServer.http;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.read.EngineReader;
import dev.driftline.actual.registry.Registry;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.lab.Eventually;
import dev.driftline.lab.LocalServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What no real engine does on request. */
class FaultyEngineTest {
  private static final ApiPath INFO = ApiPath.of("/info");
  private static final String CONTAINER =
      "{\"Id\":\"a\",\"Name\":\"/kept\",\"Image\":\"i\",\"Config\":{},\"HostConfig\":{},"
          + "\"State\":{\"Status\":\"running\",\"Running\":true}}";

  @TempDir Path home;
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private LocalServer server;
  private Engine engine;

  @AfterEach
  void stop() throws IOException {
    engine.close();
    server.close();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"Docker 20.10, 1.41, 1.41", "Docker 29, 1.55, 1.51", "three digits, 1.100, 1.51"})
  void speaksTheNewestVersionThatBothKnowButForAServicesSpec(
      String why, String offered, String agreed) throws IOException {
    serve("unix", offered, _ -> http(200, "{}"));

    engine.get(INFO);
    engine.post(ApiPath.of("/services/{}/update", "a"), null);

    assertThat(requests)
        .containsExactly("GET /v" + agreed + "/info", "POST /v" + offered + "/services/a/update");
    assertThat(engine.handshake().apiVersion()).isEqualTo(agreed);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"too old, 1.24, too old", "some web server, '', not a Docker engine"})
  void refusesWhatItCannotSpeakTo(String why, String offered, String message) throws IOException {
    serve("tcp", offered, _ -> http(200, "{}"));

    assertThatThrownBy(() -> engine.get(INFO)).hasMessageContaining(message);
  }

  @ParameterizedTest(name = "{0} over {1}, ended by {2}")
  @CsvSource({
    "no answer, unix, limit, timed out",
    "no answer, unix, interrupt, Interrupted",
    "no answer, unix, close, was closed",
    "no answer, unix, cancel, Cancelled",
    "no answer, tcp, interrupt, Interrupted",
    "half an answer, unix, close, was closed",
    "half an answer, tcp, limit, timed out"
  })
  void letsGoOfAHostThatHangs(String fault, String transport, String end, String message)
      throws Exception {
    serve(
        transport,
        "1.47",
        _ -> fault.equals("no answer") ? "" : "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{");
    engine.handshake();
    AtomicBoolean cancelled = new AtomicBoolean();
    ApiCall call =
        ApiCall.get(INFO)
            .within(Duration.ofSeconds(end.equals("limit") ? 2 : 100))
            .until(cancelled::get);
    FutureTask<byte[]> result =
        new FutureTask<>(() -> engine.stream(call, InputStream::readAllBytes));
    Thread caller = Thread.ofPlatform().start(result);
    Eventually.holds("the request arrives", () -> !requests.isEmpty());

    switch (end) {
      case "interrupt" -> caller.interrupt();
      case "close" -> engine.close();
      default -> cancelled.set(end.equals("cancel"));
    }

    assertThatThrownBy(result::get)
        .cause()
        .isInstanceOf(EngineException.class)
        .hasMessageContaining(message);
    Eventually.holds("the socket is closed", () -> server.connections() == 0);
    assertThat(requests).hasSize(1);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "unavailable, 503 X, HTTP 503",
    "rate limited, 429 X, HTTP 429",
    "cut off, '', may have carried it out"
  })
  void neverRepeatsAChange(String why, String status, String message) throws IOException {
    serve(
        "unix",
        "1.47",
        _ ->
            status.isEmpty()
                ? "Connection: close"
                : "HTTP/1.1 " + status + "\r\nContent-Length: 0\r\n\r\n");

    assertThatThrownBy(() -> engine.post(ApiPath.of("/containers/a/restart"), null))
        .hasMessageContaining(message);
    assertThat(requests).hasSize(1);
  }

  @Test
  void survivesConnectionsThatWentStale() throws IOException {
    serve("unix", "1.47", _ -> http(200, "{}"));
    engine.get(INFO);

    server.cutConnections();
    engine.post(ApiPath.of("/containers/a/restart"), null);
    server.cutConnections();
    engine.get(INFO);

    assertThat(requests)
        .containsExactly("GET /v1.47/info", "POST /v1.47/containers/a/restart", "GET /v1.47/info");
  }

  @Test
  void leavesOutAContainerThatVanishes() throws IOException {
    serve("unix", "1.47", FaultyEngineTest::healthy);

    assertThat(new EngineReader(engine).inventory().containers())
        .extracting(Container::name)
        .containsExactly("kept");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          empty list answer    | all=1     | ''
          null for a list      | all=1     | null
          object for a list    | all=1     | {}
          list without IDs     | all=1     | [{}]
          truncated inspect    | /a/json   | {"Id":"a","Config":{"Env":["PASSWORD=hunter2
          inspect without body | /a/json   | {"Id":"a"}
          not JSON             | /info     | hunter2
          no volumes key       | /volumes  | {}
          numbers for networks | /networks | [1]
          """)
  void neverMistakesABrokenAnswerForAnEmptyHost(String why, String path, String body)
      throws IOException {
    serve("unix", "1.47", request -> request.endsWith(path) ? http(200, body) : healthy(request));

    assertThatThrownBy(new EngineReader(engine)::inventory)
        .isInstanceOf(EngineException.class)
        .hasMessageContaining("JSON")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rate limit   | 500 | toomanyrequests: You have reached your pull rate limit | rate limit was reached
          by status    | 429 | slow down                                              | rate limit was reached
          no registry  | 500 | dial tcp: lookup r.example: no such host               | cannot reach the registry r.example
          platform     | 404 | no matching manifest for linux/arm64                   | for this platform
          """)
  void wordsWhatARegistrySays(String why, int status, String said, String message)
      throws IOException {
    serve("unix", "1.47", _ -> http(status, "{\"message\":\"" + said + "\"}"));

    assertThatThrownBy(
            () -> new Registry(engine, new Computer(Map.of(), home, home)).digest("r.example/app"))
        .hasMessageContaining(message)
        .hasMessageContaining(said);
  }

  private static String healthy(String request) {
    return switch (request.replace("GET /v1.47", "")) {
      case "/containers/json?all=1" -> http(200, "[{\"Id\":\"a\"},{\"Id\":\"b\"}]");
      case "/containers/a/json" -> http(200, CONTAINER);
      case "/info" -> http(200, "{\"ServerVersion\":\"28.0\"}");
      case "/networks" -> http(200, "[]");
      case "/volumes" -> http(200, "{\"Volumes\":null}");
      default -> http(404, "{\"message\":\"No such container: b\"}");
    };
  }

  private void serve(String transport, String version, UnaryOperator<String> answers)
      throws IOException {
    LocalServer.Handler handler =
        LocalServer.engine(
            version,
            request -> {
              requests.add(request);
              return answers.apply(request);
            });
    server =
        transport.equals("unix")
            ? LocalServer.unix(home.resolve("é n.sock"), handler)
            : LocalServer.tcp(handler);
    engine =
        Engines.open(new HostAddress.Url(server.url(), null), new Computer(Map.of(), home, home));
  }
}
