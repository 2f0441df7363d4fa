package dev.driftline.lab;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.driftline.actual.state.Platform;
import dev.driftline.base.Background;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLDecoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A registry on this machine, for what the lab's cannot do: tokens, pages, delays, redirects and
 * other platforms.
 */
public final class ScriptedRegistry implements AutoCloseable {
  /** Answers a request in the registry's place, or returns false. */
  public interface Interceptor {
    boolean answers(HttpExchange exchange) throws IOException;
  }

  /** Each as method, path and Authorization header. */
  public final List<String> requests = new CopyOnWriteArrayList<>();

  public volatile Interceptor interceptor = _ -> false;
  public volatile Duration delay = Duration.ZERO;

  /** What its token service wants as a login or a form; null for a registry that needs no token. */
  public volatile String login;

  static {
    // Or each answer's body would wait 40 ms for the acknowledgement of its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  private static final int PAGE = 100;
  private final HttpServer server;
  private final LocalServer plain;
  private final Map<String, NavigableMap<String, String>> tags = new ConcurrentHashMap<>();
  private final Map<String, String> documents = new ConcurrentHashMap<>();

  public ScriptedRegistry() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    server.setExecutor(Thread::startVirtualThread);
    server.createContext("/", this::serve);
    server.start();
    plain = LocalServer.tcp(this::refuseTls);
  }

  /**
   * The JDK's server would wait for the end of a TLS greeting, as if it were a request's first
   * line.
   */
  private void refuseTls(InputStream in, OutputStream out) throws IOException {
    int first = in.read();
    if (first < 'A') {
      return;
    }
    try (Socket behind =
        new Socket(InetAddress.getLoopbackAddress(), server.getAddress().getPort())) {
      behind.setTcpNoDelay(true);
      behind.getOutputStream().write(first);
      var _ = Background.start("answers", () -> behind.getInputStream().transferTo(out));
      in.transferTo(behind.getOutputStream());
    }
  }

  public String domain() {
    try {
      return plain.url().replace("tcp://", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * An index with an image for each platform, which all have the config's {@code members}. Returns
   * its digest.
   */
  public String publish(String name, String members, String... platforms) {
    String manifests =
        Stream.of(platforms)
            .map(Platform::parse)
            .map(platform -> {
              String kind =
                  "'os': '%s', 'architecture': '%s', 'variant': '%s'"
                      .formatted(platform.os(), platform.architecture(), platform.variant());
              String config = store("{%s, 'name': '%s', %s}".formatted(kind, name, members));
              return "{'digest': '%s', 'platform': {%s}}"
                  .formatted(
                      store(
                          "{'config': {'digest': '%s'}, 'layers': [{'size': 2048}]}"
                              .formatted(config)),
                      kind);
            })
            .collect(Collectors.joining(", "));
    String digest = store("{'manifests': [" + manifests + "]}");
    tags.computeIfAbsent(name.split(":", 2)[0], _ -> new ConcurrentSkipListMap<>())
        .put(name.split(":", 2)[1], digest);
    return digest;
  }

  /** For the platforms that tests run on. */
  public String publish(String name) {
    return publish(name, "'created': '2024-01-01T00:00:00Z'", "linux/amd64", "linux/arm64");
  }

  public static boolean answer(HttpExchange exchange, int status, String body, String... headers)
      throws IOException {
    for (int at = 0; at < headers.length; at += 2) {
      exchange.getResponseHeaders().add(headers[at], headers[at + 1]);
    }
    byte[] bytes = exchange.getRequestMethod().equals("HEAD") ? new byte[0] : body.getBytes(UTF_8);
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
    return true;
  }

  @Override
  public void close() throws IOException {
    plain.close();
    server.stop(0);
  }

  private String store(String json) {
    String text = json.replace('\'', '"');
    String digest = "sha256:" + Hashes.sha256(text);
    documents.put(digest, text);
    return digest;
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String authorization =
          Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "");
      requests.add(
          (exchange.getRequestMethod()
                  + " "
                  + exchange.getRequestURI().getPath()
                  + " "
                  + authorization)
              .strip());
      LockSupport.parkNanos(delay.toNanos());
      if (!interceptor.answers(exchange)) {
        route(exchange, authorization);
      }
    }
  }

  private void route(HttpExchange exchange, String authorization) throws IOException {
    String query =
        Objects.toString(exchange.getRequestURI().getQuery(), "")
            + URLDecoder.decode(new String(exchange.getRequestBody().readAllBytes(), UTF_8), UTF_8);
    Matcher path =
        Pattern.compile("/v2/(.+)/(tags|manifests|blobs)/(.+)")
            .matcher(exchange.getRequestURI().getPath());
    String repository = path.matches() ? path.group(1) : "";
    NavigableMap<String, String> own = tags.get(repository);
    if (exchange.getRequestURI().getPath().equals("/token")) {
      boolean known = (authorization + query).contains(login) && query.contains("service=scripted");
      answer(
          exchange,
          known ? 200 : 401,
          "{\"token\": \"for-" + query.replaceFirst(".*repository:(.*?):pull.*", "$1") + "\"}");
    } else if (login != null && !authorization.equals("Bearer for-" + repository)) {
      answer(
          exchange,
          401,
          "",
          "WWW-Authenticate",
          "Bearer realm=\"http://" + domain() + "/token\",service=\"scripted\"");
    } else if (own == null) {
      answer(exchange, repository.isEmpty() ? 200 : 404, "{}");
    } else if (path.group(2).equals("tags")) {
      List<String> page =
          own
              .tailMap(query.contains("last=") ? query.replaceFirst(".*last=", "") : "", false)
              .keySet()
              .stream()
              .limit(PAGE)
              .toList();
      String[] link =
          page.getLast().equals(own.lastKey())
              ? new String[0]
              : new String[] {
                "Link",
                "</v2/" + repository + "/tags/list?n=100&last=" + page.getLast() + ">; rel=\"next\""
              };
      answer(exchange, 200, Json.compact(Json.object().set("tags", Json.array(page))), link);
    } else {
      String digest = own.getOrDefault(path.group(3), path.group(3));
      answer(
          exchange,
          documents.containsKey(digest) ? 200 : 404,
          documents.getOrDefault(digest, "{}"),
          "Docker-Content-Digest",
          digest);
    }
  }
}
