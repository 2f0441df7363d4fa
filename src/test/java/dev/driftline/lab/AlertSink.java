package dev.driftline.lab;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.driftline.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A receiver of alerts on this computer's loopback address. */
public final class AlertSink implements AutoCloseable {
  /** One post, and the status that it got. */
  public record Post(Map<String, List<String>> headers, String body, int status) {
    public JsonNode json() {
      try {
        return Json.parse(body);
      } catch (IOException e) {
        throw new AssertionError("Not JSON: " + body, e);
      }
    }
  }

  public final List<Post> posts = new CopyOnWriteArrayList<>();

  /** The statuses of the next answers. Once it is empty, they are 204. */
  public final Queue<Integer> statuses = new ConcurrentLinkedQueue<>();

  private final HttpServer server;

  public AlertSink() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          int status = Objects.requireNonNullElse(statuses.poll(), 204);
          posts.add(
              new Post(
                  exchange.getRequestHeaders(),
                  new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8),
                  status));
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
        });
    server.start();
  }

  public String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
  }

  /** Waits for this many posts, and gives the {@code change} of each that has arrived. */
  public List<String> changes(int awaited) throws InterruptedException {
    Eventually.holds(awaited + " alerts have arrived", () -> posts.size() >= awaited);
    return posts.stream().map(post -> post.json().path("change").asText()).toList();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
