package dev.driftline.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.lab.HttpMessage;
import dev.driftline.lab.Lab;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The floor for any reader: each host's lists and inspects, on one connection, hosts in parallel.
 */
final class BareReads {
  private final InputStream in;
  private final OutputStream out;

  private BareReads(SocketChannel engine) {
    in = new BufferedInputStream(Channels.newInputStream(engine));
    out = Channels.newOutputStream(engine);
  }

  static void ofAllHosts() throws Exception {
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Callable<Integer>> reads =
          LabFleet.HOSTS.stream().<Callable<Integer>>map(host -> () -> read(host)).toList();
      for (Future<Integer> containers : threads.invokeAll(reads)) {
        if (containers.get() == 0) {
          throw new IllegalStateException("A host has no containers.");
        }
      }
    }
  }

  private static int read(String host) throws IOException {
    try (SocketChannel engine =
        SocketChannel.open(UnixDomainSocketAddress.of(Lab.get().socket(host)))) {
      BareReads reads = new BareReads(engine);
      JsonNode containers = Json.parse(reads.get("/containers/json?all=1"));
      for (JsonNode container : containers) {
        reads.get("/containers/" + container.path("Id").asText() + "/json");
      }
      for (String list : List.of("/networks", "/volumes", "/images/json")) {
        reads.get(list);
      }
      return containers.size();
    }
  }

  private byte[] get(String path) throws IOException {
    out.write(("GET " + path + " HTTP/1.1\r\nHost: docker\r\n\r\n").getBytes(UTF_8));
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    HttpMessage.read(in).copy(OutputStream.nullOutputStream(), body);
    return body.toByteArray();
  }
}
