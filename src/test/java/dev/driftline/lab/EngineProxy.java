package dev.driftline.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Stands between Driftline and a lab's engine, and lets a rule decide each request's fate. */
public final class EngineProxy implements AutoCloseable {
  /** Runs on the connection's thread. If it returns without an answer, the connection is cut. */
  public interface Rule {
    void apply(Exchange exchange) throws Exception;
  }

  public record Reply(int status, String body) {}

  private final UnixDomainSocketAddress engine;
  private final Path socket;
  private final LocalServer server;
  private final Queue<String> requests = new ConcurrentLinkedQueue<>();
  private volatile Rule rule = Exchange::pass;

  public EngineProxy(String host) throws IOException {
    engine = UnixDomainSocketAddress.of(Lab.get().socket(host));
    socket = Files.createTempDirectory(Lab.get().folder(), "proxy").resolve("docker.sock");
    server = LocalServer.unix(socket, this::serve);
  }

  public String url() {
    return "unix://" + socket;
  }

  public EngineProxy follow(Rule next) {
    rule = next;
    return this;
  }

  /** Those since the last call, pings included, such as {@code GET /containers/json?all=1}. */
  public List<String> takeRequests() {
    List<String> taken = List.copyOf(requests);
    taken.forEach(_ -> requests.remove());
    return taken;
  }

  public void cutConnections() throws IOException {
    server.cutConnections();
  }

  @Override
  public void close() throws IOException {
    server.close();
    Files.deleteIfExists(socket);
    Files.deleteIfExists(socket.getParent());
  }

  private void serve(InputStream in, OutputStream out) throws Exception {
    InputStream client = new BufferedInputStream(in);
    Exchange exchange;
    do {
      exchange = new Exchange(HttpMessage.read(client), out);
      requests.add(exchange.toString());
      rule.apply(exchange);
    } while (exchange.answered);
  }

  /** One request, which has not reached the engine yet. */
  public final class Exchange {
    private final HttpMessage request;
    private final ByteArrayOutputStream raw = new ByteArrayOutputStream();
    private final ByteArrayOutputStream body = new ByteArrayOutputStream();
    private final OutputStream client;
    private boolean answered;

    private Exchange(HttpMessage request, OutputStream client) throws IOException {
      this.request = request;
      this.client = client;
      request.copy(raw, body);
    }

    public String method() {
      return request.word(0);
    }

    /** With its query, and without the API version. */
    public String path() {
      return request.word(1).replaceFirst("^/v1\\.\\d+", "");
    }

    public String body() {
      return body.toString(UTF_8);
    }

    public boolean changes() {
      return !method().equals("GET");
    }

    /** Hands it to the engine, and streams the engine's answer back. */
    public void pass() throws IOException {
      try (SocketChannel upstream = SocketChannel.open(engine)) {
        HttpMessage response = send(upstream);
        response.copy(client, OutputStream.nullOutputStream());
        answered = !response.endless();
      }
    }

    /** Has the engine carry it out, and keeps the answer from the client. */
    public Reply fetch() throws IOException {
      try (SocketChannel upstream = SocketChannel.open(engine)) {
        HttpMessage response = send(upstream);
        ByteArrayOutputStream answer = new ByteArrayOutputStream();
        response.copy(OutputStream.nullOutputStream(), answer);
        return new Reply(Integer.parseInt(response.word(1)), answer.toString(UTF_8));
      }
    }

    public void answer(int status, String text) throws IOException {
      client.write(LocalServer.http(status, text).getBytes(UTF_8));
      answered = true;
    }

    /** Promises the whole text, sends half of it, and cuts the connection. */
    public void answerCutShort(String text) throws IOException {
      byte[] whole = LocalServer.http(200, text).getBytes(UTF_8);
      client.write(whole, 0, whole.length - (text.length() + 1) / 2);
    }

    /** Says nothing until the client leaves. */
    public void hang() throws IOException {
      request.rest().transferTo(OutputStream.nullOutputStream());
    }

    @Override
    public String toString() {
      return method() + " " + path();
    }

    private HttpMessage send(SocketChannel upstream) throws IOException {
      raw.writeTo(Channels.newOutputStream(upstream));
      return HttpMessage.read(new BufferedInputStream(Channels.newInputStream(upstream)));
    }
  }
}
