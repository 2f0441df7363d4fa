package dev.driftline.engine;

import com.github.dockerjava.transport.DockerHttpClient;
import com.github.dockerjava.transport.DockerHttpClient.Request;
import com.github.dockerjava.transport.DockerHttpClient.Response;
import com.github.dockerjava.transport.SSLConfig;
import com.github.dockerjava.zerodep.ZerodepDockerHttpClient;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP connection to an engine, with the API version agreed on it. It has a client to itself,
 * because docker-java's own pool can neither check a connection nor drop a single one.
 */
final class Connection implements AutoCloseable {
  static final Duration CONNECT_LIMIT = Duration.ofSeconds(10);

  private static final int OLDEST_MINOR = 40;
  private static final int NEWEST_MINOR = 51;
  private static final Pattern VERSION = Pattern.compile("1\\.(\\d{1,4})");
  private static final Pattern START = Pattern.compile("/containers/[^?]+/start(\\?.*)?");

  private final DockerHttpClient client;
  private final Runnable afterClose;
  private final Handshake handshake;

  private Connection(DockerHttpClient client, Runnable afterClose, Handshake handshake) {
    this.client = client;
    this.afterClose = afterClose;
    this.handshake = handshake;
  }

  static Connection open(URI uri, @Nullable SSLConfig tls, boolean local, Runnable afterClose)
      throws IOException {
    DockerHttpClient client =
        new ZerodepDockerHttpClient.Builder()
            .dockerHost(uri)
            .sslConfig(tls)
            .maxConnections(1)
            .connectionTimeout(CONNECT_LIMIT)
            .build();
    try (Answer answer = ping(client)) {
      return new Connection(client, afterClose, negotiate(answer, local));
    } catch (IOException | RuntimeException e) {
      client.close();
      throw e;
    }
  }

  Handshake handshake() {
    return handshake;
  }

  boolean isAlive() {
    try (Answer answer = ping(client)) {
      answer.text();
      return answer.leavesConnectionUsable();
    } catch (IOException e) {
      return false;
    }
  }

  Answer send(ApiCall call) throws IOException {
    Request.Builder request =
        Request.builder()
            .method(call.method())
            .path("/v" + handshake.apiVersion() + call.path().encoded())
            .headers(call.headers());
    // The client repeats a request after a 429 or 503 unless its body is a stream, so even an empty
    // body goes as one. A container's start is the exception: the engine refuses any body there.
    if (call.headers().containsKey("Content-Type")
        && !START.matcher(call.path().encoded()).matches()) {
      request.body(call.body().get());
    }
    return execute(client, request);
  }

  @Override
  public void close() {
    try {
      client.close();
    } catch (IOException e) {
      // It was broken already, which is as good as closed.
    } finally {
      afterClose.run();
    }
  }

  private static Answer ping(DockerHttpClient client) throws IOException {
    return execute(client, Request.builder().method(Request.Method.GET).path("/_ping"));
  }

  private static Answer execute(DockerHttpClient client, Request.Builder request)
      throws IOException {
    try {
      Response response = client.execute(request.build());
      return new Answer(response);
    } catch (RuntimeException | LinkageError e) {
      // A LinkageError comes from the native code that the client tries when a socket is gone.
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e.getMessage(), e);
    }
  }

  private static Handshake negotiate(Answer ping, boolean local) throws IOException {
    String text = ping.text();
    Matcher version = VERSION.matcher(ping.header("Api-Version"));
    if (!version.matches()) {
      throw new EngineException(
          text.contains("HTTPS")
              ? "The engine expects TLS. Give this host a \"tls\" folder with ca.pem, cert.pem and key.pem."
              : "What answers there is not a Docker engine (HTTP "
                  + ping.status()
                  + " to a ping). Check the address.",
          null);
    }
    int minor = Integer.parseInt(version.group(1));
    if (minor < OLDEST_MINOR) {
      throw new EngineException(
          "The engine is too old (API "
              + version.group()
              + "). Upgrade it to Docker 20.10 or later.",
          null);
    }
    return new Handshake(
        "1." + Math.min(minor, NEWEST_MINOR), !ping.header("Libpod-Api-Version").isEmpty(), local);
  }
}
