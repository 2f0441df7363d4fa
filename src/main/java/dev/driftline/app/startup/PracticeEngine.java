package dev.driftline.app.startup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.read.RecordedHost;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.net.StandardProtocolFamily;
import java.net.URI;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Answers the Engine API's reads from a recording. */
final class PracticeEngine {
  private final RecordedHost host;

  private PracticeEngine(RecordedHost host) {
    this.host = host;
  }

  /** Serves until this process ends. */
  static void serve(RecordedHost host, Path socket) throws IOException {
    ServerSocketChannel listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    listener.bind(UnixDomainSocketAddress.of(socket));
    Thread.startVirtualThread(() -> new PracticeEngine(host).converse(listener));
  }

  private void converse(ServerSocketChannel listener) {
    try (SocketChannel client = listener.accept()) {
      Thread.startVirtualThread(() -> converse(listener));
      BufferedReader requests = new BufferedReader(Channels.newReader(client, UTF_8));
      for (String line = requests.readLine(); line != null; line = requests.readLine()) {
        if (line.startsWith("GET ")) {
          String path = URI.create(line.split(" ", -1)[1]).getPath();
          answer(path.replaceFirst("^/v[\\d.]+", ""), Channels.newOutputStream(client));
        }
      }
    } catch (IOException e) {
      // The client has gone.
    }
  }

  private void answer(String path, OutputStream out) throws IOException {
    Optional<JsonNode> found = find(path);
    String body = Json.compact(found.orElseGet(() -> Json.object().put("message", "No such path")));
    String head =
        "HTTP/1.1 %s\r\nApi-Version: %s\r\nContent-Type: application/json\r\n"
            .formatted(found.isPresent() ? "200 OK" : "404 Not Found", inventory().apiVersion());
    int length = body.getBytes(UTF_8).length;
    // As Docker does: long answers go in chunks, and the events never end.
    String rest =
        path.equals("/events")
            ? "Transfer-Encoding: chunked\r\n\r\n"
            : length > 2048
                ? "Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n".formatted(length, body)
                : "Content-Length: %d\r\n\r\n%s".formatted(length, body);
    out.write((head + rest).getBytes(UTF_8));
  }

  private Optional<JsonNode> find(String path) {
    String name = path.replaceFirst("^/\\w+/(.+)/json$", "$1");
    return switch (path) {
      case "/_ping", "/events" -> Optional.of(Json.object());
      case "/info" -> Optional.of(inventory().info());
      case "/containers/json" -> Optional.of(list(inventory().containers(), Container::json));
      case "/networks" -> Optional.of(list(inventory().networks(), Network::json));
      case "/volumes" ->
          Optional.of(Json.object().set("Volumes", list(inventory().volumes(), Volume::json)));
      default ->
          path.startsWith("/images/")
              ? Optional.ofNullable(host.images(Set.of(name)).get(name)).map(Image::json)
              : inventory().container(name).map(Container::json);
    };
  }

  private Inventory inventory() {
    return host.inventory();
  }

  private static <T> JsonNode list(List<T> objects, Function<T, JsonNode> json) {
    return Json.array().addAll(objects.stream().map(json).toList());
  }
}
