package dev.driftline.desired.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Git's own {@code http-backend} on loopback, behind a password. */
final class WebServer implements AutoCloseable {
  static final String PASSWORD = "CANARY-1 web";

  final AtomicInteger wrongLogins = new AtomicInteger();
  private final Path home;
  private final HttpServer server;

  /** With TLS, its certificate is {@code server.crt} in the home folder. */
  WebServer(Path home, boolean tls) throws IOException, GeneralSecurityException {
    this.home = home;
    InetSocketAddress address = new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0);
    if (tls) {
      HttpsServer secure = HttpsServer.create(address, 0);
      secure.setHttpsConfigurator(new HttpsConfigurator(identity(home)));
      server = secure;
    } else {
      server = HttpServer.create(address, 0);
    }
    server.createContext("/", this::serve);
    server.start();
  }

  String url(String login, String repository) {
    return (server instanceof HttpsServer ? "https://" : "http://")
        + login
        + "127.0.0.1:"
        + server.getAddress().getPort()
        + "/"
        + repository;
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      byte[] request = exchange.getRequestBody().readAllBytes();
      String login = exchange.getRequestHeaders().getFirst("Authorization");
      if (!("Basic " + Base64.getEncoder().encodeToString(("ops:" + PASSWORD).getBytes(UTF_8)))
          .equals(login)) {
        wrongLogins.addAndGet(login == null ? 0 : 1);
        exchange.getResponseHeaders().add("WWW-Authenticate", "Basic realm=\"git\"");
        exchange.sendResponseHeaders(401, -1);
        return;
      }
      ProcessBuilder backend =
          Repo.computer(home)
              .process(Path.of("git"), List.of("http-backend"))
              .redirectError(ProcessBuilder.Redirect.DISCARD);
      backend
          .environment()
          .putAll(
              Map.of(
                  "GIT_PROJECT_ROOT", home.toString(),
                  "GIT_HTTP_EXPORT_ALL", "1",
                  "REQUEST_METHOD", exchange.getRequestMethod(),
                  "PATH_INFO", exchange.getRequestURI().getPath(),
                  "QUERY_STRING", Objects.toString(exchange.getRequestURI().getQuery(), "")));
      Map.of(
              "CONTENT_TYPE",
              "Content-Type",
              "HTTP_CONTENT_ENCODING",
              "Content-Encoding",
              "GIT_PROTOCOL",
              "Git-Protocol")
          .forEach((variable, header) ->
              backend
                  .environment()
                  .put(
                      variable,
                      Objects.toString(exchange.getRequestHeaders().getFirst(header), "")));
      Process process = backend.start();
      try (OutputStream in = process.getOutputStream()) {
        in.write(request);
      }
      String[] answer =
          new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1)
              .split("\r\n\r\n", 2);
      answer[0]
          .lines()
          .map(line -> line.split(": ", 2))
          .forEach(header -> exchange.getResponseHeaders().add(header[0], header[1]));
      exchange.sendResponseHeaders(
          Integer.parseInt(
              Objects.toString(exchange.getResponseHeaders().getFirst("Status"), "200")
                  .substring(0, 3)),
          0);
      exchange.getResponseBody().write(answer[1].getBytes(StandardCharsets.ISO_8859_1));
    }
  }

  private static SSLContext identity(Path home) throws IOException, GeneralSecurityException {
    Repo.run(
        home,
        home,
        """
        openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=git \\
          -addext subjectAltName=IP:127.0.0.1 -keyout server.key -out server.crt
        openssl pkcs12 -export -in server.crt -inkey server.key -passout pass:test -out server.p12
        """);
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(
        KeyStore.getInstance(home.resolve("server.p12").toFile(), "test".toCharArray()),
        "test".toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }
}
