package dev.driftline.actual.transport;

import static dev.driftline.lab.LocalServer.http;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.ParsedAnswers;
import dev.driftline.base.Computer;
import dev.driftline.base.HostAddress;
import dev.driftline.lab.LocalServer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Reads that are sent together, through the proxies that people put before an engine. */
class PipelineTest {
  @TempDir Path home;
  private final List<Long> requestsPerWrite = new CopyOnWriteArrayList<>();
  private LocalServer server;
  private Engine engine;

  @AfterEach
  void stop() throws IOException {
    engine.close();
    server.close();
  }

  @Test
  void asksForAllBeforeTheFirstAnswer() throws IOException {
    serve(UnaryOperator.identity(), PipelineTest::named);

    assertThat(find("a", "b", "c")).containsExactly("a", "b", "c");
    assertThat(requestsPerWrite).containsExactly(3L);
  }

  @Test
  void keepsThePlaceOfWhatIsGone() throws IOException {
    serve(
        UnaryOperator.identity(),
        request ->
            request.endsWith("/b") ? http(404, "{\"message\":\"No such thing\"}") : named(request));

    assertThat(find("a", "b", "c")).containsExactly("a", "gone", "c");
  }

  @Test
  void neverMistakesAFailureForSomethingGone() throws IOException {
    serve(
        UnaryOperator.identity(),
        request -> request.endsWith("/b") ? http(500, "{\"message\":\"disk\"}") : named(request));

    assertThatThrownBy(() -> find("a", "b", "c")).hasMessageContaining("disk");
  }

  @Test
  void readsAllFromAServerThatClosesAfterEachAnswer() throws IOException {
    serve(
        UnaryOperator.identity(),
        request -> named(request).replaceFirst("\r\n", "\r\nConnection: close\r\n"));

    assertThat(find("a", "b", "c")).containsExactly("a", "b", "c");
  }

  @Test
  void survivesAConnectionThatWentStale() throws IOException {
    serve(UnaryOperator.identity(), PipelineTest::named);
    server.cutConnections();

    assertThat(find("a", "b", "c")).containsExactly("a", "b", "c");
  }

  @Test
  void givesUpOnAProxyThatDropsAllButTheFirstRequest() throws IOException {
    serve(written -> written.substring(0, written.indexOf("\r\n\r\n") + 4), PipelineTest::named);

    assertThat(find("a", "b", "c")).containsExactly("a", "b", "c");
    assertThat(find("d", "e")).containsExactly("d", "e");
    assertThat(requestsPerWrite).containsExactly(3L, 1L, 1L, 1L, 1L, 1L);
  }

  private List<String> find(String... names) {
    return engine
        .findAll(
            Stream.of(names).map(name -> ApiPath.of("/things/{}", name)).toList(),
            new ParsedAnswers())
        .stream()
        .map(found -> found.map(json -> json.path("Name").asText()).orElse("gone"))
        .toList();
  }

  private static String named(String request) {
    return http(200, "{\"Name\":\"" + request.substring(request.lastIndexOf('/') + 1) + "\"}");
  }

  /** {@code proxy} says what is passed on of each write. */
  private void serve(UnaryOperator<String> proxy, UnaryOperator<String> answers)
      throws IOException {
    server =
        LocalServer.unix(
            home.resolve("engine.sock"),
            (in, out) -> {
              byte[] buffer = new byte[8192];
              for (int length = in.read(buffer); length > 0; length = in.read(buffer)) {
                String written = new String(buffer, 0, length, UTF_8);
                if (written.contains("/things/")) {
                  requestsPerWrite.add(written.lines().filter(String::isEmpty).count());
                }
                var passed = new ByteArrayInputStream(proxy.apply(written).getBytes(UTF_8));
                LocalServer.engine("1.47", answers).serve(passed, out);
              }
            });
    engine =
        Engines.open(new HostAddress.Url(server.url(), null), new Computer(Map.of(), home, home));
    engine.handshake();
  }
}
