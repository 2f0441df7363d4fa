package dev.driftline.feature.alerts;

import dev.driftline.actual.transport.Proxies;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.Receiver;
import dev.driftline.feature.timeline.Event;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import javax.net.ssl.SSLException;

/** Posts alerts to one receiver. No message of its own holds the address. */
public final class Sender {
  static final Duration LIMIT = Duration.ofSeconds(10);

  private final Receiver receiver;
  private final URI address;
  private final Computer computer;

  /**
   * Why an alert did not arrive.
   *
   * @param passing whether another try may succeed
   * @param retryAfter the pause that the receiver asked for
   */
  record Failure(String words, boolean passing, Duration retryAfter) {}

  /** Throws if the receiver's variable holds no address. */
  public Sender(Receiver receiver, Computer computer) {
    this.receiver = receiver;
    this.address = receiver.address(computer);
    this.computer = computer;
  }

  /** Throws unless the receiver takes it. */
  public void sendTest() {
    try {
      Failure failure = send(Event.test(Instant.now())).orElse(null);
      if (failure != null) {
        throw new DriftlineException("The test did not arrive: " + failure.words() + ".");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DriftlineException("The test was interrupted.", e);
    }
  }

  public Receiver receiver() {
    return receiver;
  }

  Optional<Failure> send(Event alert) throws InterruptedException {
    Message message = Message.of(alert, receiver.format());
    // Alerts are rare, and a client that is kept wakes a thread every few seconds.
    HttpClient client = client();
    try {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(address)
              .timeout(LIMIT)
              .header("User-Agent", "Driftline")
              .POST(HttpRequest.BodyPublishers.ofString(message.body()));
      message.headers().forEach(request::header);
      if (address.getUserInfo() != null) {
        request.header(
            "Authorization",
            "Basic "
                + Base64.getEncoder()
                    .encodeToString(address.getUserInfo().getBytes(StandardCharsets.UTF_8)));
      }
      // As a stream that is never read, so that a body without end holds nothing up.
      return judge(client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream()));
    } catch (IOException | IllegalArgumentException e) {
      String words =
          switch (e) {
            case HttpTimeoutException _ -> "no answer within " + LIMIT.toSeconds() + " s";
            case SSLException _ -> "its certificate is not trusted, or it speaks no TLS";
            default -> "it cannot be reached";
          };
      return Optional.of(new Failure(words, true, Duration.ZERO));
    } finally {
      client.shutdownNow();
    }
  }

  private static Optional<Failure> judge(HttpResponse<?> answer) {
    int status = answer.statusCode();
    long seconds =
        answer
            .headers()
            .firstValue("Retry-After")
            .filter(value -> value.matches("\\d{1,6}"))
            .map(Long::parseLong)
            .orElse(0L);
    return status / 100 == 2
        ? Optional.empty()
        : Optional.of(
            new Failure(
                "it answered " + status,
                status >= 500 || status == 408 || status == 429,
                Duration.ofSeconds(seconds)));
  }

  /** It follows no redirect, which would send the alert somewhere that nobody chose. */
  private HttpClient client() {
    boolean local = address.getHost().matches("localhost|127\\.[\\d.]+|\\[::1]");
    return HttpClient.newBuilder()
        .version(HttpClient.Version.HTTP_1_1)
        .connectTimeout(LIMIT)
        .proxy(
            Proxies.of(
                    computer, address.getScheme().toLowerCase(Locale.ROOT), address.getHost(), null)
                .filter(proxy -> !local && proxy.type() == java.net.Proxy.Type.HTTP)
                .map(proxy -> ProxySelector.of((InetSocketAddress) proxy.address()))
                .orElse(HttpClient.Builder.NO_PROXY))
        .build();
  }
}
