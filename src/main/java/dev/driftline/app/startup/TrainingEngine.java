package dev.driftline.app.startup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.driftline.base.Log;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.Map;

/**
 * Answers as an engine with one container would. The demo needs no connection, so without this the
 * code for one would be missing from the start-up caches.
 */
final class TrainingEngine {
  /** In the training's own folder. */
  static final String SOCKET = "engine";

  private static final Map<String, String> ANSWERS =
      Map.of(
          "/info", "{'ServerVersion': '28'}",
          "/containers/json", "[{'Id': 'a'}]",
          "/containers/a/json",
              """
              {'Id': 'a', 'Name': '/shop-web-1', 'Image': 'b', 'Created': '2026-01-01T00:00:00.5Z',
               'State': {'Status': 'running', 'Running': true}, 'HostConfig': {},
               'Config': {'Image': 'web:1', 'ExposedPorts': {'80/tcp': {}}, 'Labels': {
                 'com.docker.compose.project': 'shop', 'com.docker.compose.service': 'web',
                 'com.docker.compose.config-hash': 'c', 'com.docker.compose.container-number': '1'}}}
              """,
          "/images/b/json", "{'Id': 'b'}",
          "/volumes", "{'Volumes': []}");

  private TrainingEngine() {}

  /** It runs until the JVM ends. */
  static void listen() throws IOException {
    ServerSocketChannel server =
        ServerSocketChannel.open(StandardProtocolFamily.UNIX)
            .bind(UnixDomainSocketAddress.of(SOCKET));
    Thread.startVirtualThread(() -> serve(server));
  }

  private static void serve(ServerSocketChannel server) {
    try (SocketChannel client = server.accept()) {
      Thread.startVirtualThread(() -> serve(server));
      BufferedReader in = new BufferedReader(Channels.newReader(client, ISO_8859_1));
      Writer out = Channels.newWriter(client, ISO_8859_1);
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        if (line.startsWith("GET ")) {
          String path = line.replaceFirst("GET (?:/v[\\d.]+)?([^? ]*).*", "$1");
          String body = ANSWERS.getOrDefault(path, "[]").replace('\'', '"');
          out.write(
              "HTTP/1.1 200 OK\r\nApi-Version: 1.51\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n"
                  .formatted(body.length(), body));
          out.flush();
        }
      }
    } catch (IOException e) {
      Log.debug("the training's connection ended: {}", e);
    }
  }
}
