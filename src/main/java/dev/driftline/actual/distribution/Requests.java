package dev.driftline.actual.distribution;

import dev.driftline.base.Amounts;
import dev.driftline.base.Computer;
import dev.driftline.base.Log;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BinaryOperator;
import javax.net.ssl.SSLException;

/**
 * Sends one registry's requests: a few at a time, through redirects, and later if it asks for that.
 */
final class Requests implements AutoCloseable {
  private static final int AT_ONCE = 48;
  private static final int MOST_REDIRECTS = 5;
  private static final int MOST_RETRIES = 3;
  private static final int LARGEST_ANSWER_MIB = 16;
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(30);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Set<Integer> BUSY = Set.of(429, 503);
  private static final String MANIFESTS =
      "application/vnd.oci.image.index.v1+json, application/vnd.docker.distribution.manifest.list.v2+json,"
          + " application/vnd.oci.image.manifest.v1+json, application/vnd.docker.distribution.manifest.v2+json, */*";

  private final String domain;
  private final boolean insecure;
  private final HttpClient client;
  private final Semaphore turns = new Semaphore(AT_ONCE, true);

  /** One request's Retry-After holds back all the others too. */
  private final AtomicReference<Instant> notBefore = new AtomicReference<>(Instant.EPOCH);

  Requests(String domain, boolean insecure, Computer computer) {
    this.domain = domain;
    this.insecure = insecure;
    this.client = HttpClients.of(domain, insecure, computer);
  }

  static boolean sameServer(URI one, URI other) {
    return one.getScheme().equalsIgnoreCase(other.getScheme())
        && one.getHost().equalsIgnoreCase(other.getHost())
        && port(one) == port(other);
  }

  /**
   * {@code authorization} and {@code form} may be empty. They go to the server of {@code uri} and
   * to no other.
   */
  HttpResponse<byte[]> send(String method, URI uri, String authorization, String form) {
    URI next = uri;
    for (int hop = 0; hop <= MOST_REDIRECTS; hop++) {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(next)
              .header("Accept", MANIFESTS)
              .header("User-Agent", "Driftline");
      boolean own = sameServer(uri, next);
      if (own && !authorization.isEmpty()) {
        if (!authorization.matches("[ -~]+")) {
          throw new RegistryException("The token for " + domain + " is not valid.");
        }
        request.header("Authorization", authorization);
      }
      if (own && !form.isEmpty()) {
        request
            .header("Content-Type", "application/x-www-form-urlencoded")
            .method(method, HttpRequest.BodyPublishers.ofString(form));
      } else {
        request.method(method, HttpRequest.BodyPublishers.noBody());
      }
      HttpResponse<byte[]> answer = retrying(request.build());
      if (!REDIRECTS.contains(answer.statusCode())) {
        return answer;
      }
      next = resolve(next, answer.headers().firstValue("Location").orElse(""));
    }
    throw new RegistryException(domain + " redirects without end.");
  }

  /** An address that the registry gave. Only an insecure one may lead to plain HTTP. */
  URI resolve(URI base, String given) {
    try {
      URI uri =
          given.startsWith("?")
              ? new URI(base.toString().replaceFirst("\\?.*", "") + given)
              : base.resolve(new URI(given));
      if (uri.getHost() != null
          && ("https".equals(uri.getScheme()) || (insecure && "http".equals(uri.getScheme())))) {
        return uri;
      }
    } catch (URISyntaxException e) {
      // Refused below, without the address, which may hold a token.
    }
    throw new RegistryException(domain + " points to an address that is not valid, or not https.");
  }

  @Override
  public void close() {
    client.shutdownNow();
  }

  private HttpResponse<byte[]> retrying(HttpRequest request) {
    for (int retries = 0; retries <= MOST_RETRIES; retries++) {
      HttpResponse<byte[]> answer = once(request);
      if (!BUSY.contains(answer.statusCode())) {
        return answer;
      }
      notBefore.accumulateAndGet(retryAt(answer), BinaryOperator.maxBy(Comparator.naturalOrder()));
    }
    throw busy();
  }

  private HttpResponse<byte[]> once(HttpRequest request) {
    turns.acquireUninterruptibly();
    try {
      Duration wait = Duration.between(Instant.now(), notBefore.get());
      if (wait.compareTo(LONGEST_WAIT) > 0) {
        throw busy();
      }
      Thread.sleep(wait);
      Future<HttpResponse<byte[]>> sent =
          client.sendAsync(
              request,
              HttpResponse.BodyHandlers.limiting(
                  HttpResponse.BodyHandlers.ofByteArray(), LARGEST_ANSWER_MIB << 20));
      try {
        HttpResponse<byte[]> answer = sent.get(ANSWER_LIMIT.toSeconds(), TimeUnit.SECONDS);
        Log.debug("registry {}: {} gave {}", domain, request.method(), answer.statusCode());
        return answer;
      } finally {
        sent.cancel(true);
      }
    } catch (ExecutionException e) {
      throw unreachable(
          switch (e.getCause()) {
            case HttpTimeoutException _, ConnectException _ -> "there is no connection";
            case SSLException _ -> "its certificate is not trusted, or it does not speak TLS";
            case null, default -> "its answer broke off, or is over " + LARGEST_ANSWER_MIB + " MiB";
          });
    } catch (TimeoutException e) {
      throw unreachable("it did not answer within " + ANSWER_LIMIT.toSeconds() + " s");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RegistryException("Interrupted while asking " + domain + ".");
    } finally {
      turns.release();
    }
  }

  private RegistryException unreachable(String why) {
    return new RegistryException(
        "This computer cannot read the registry " + domain + ": " + why + ".", true);
  }

  private RegistryException busy() {
    return new RegistryException(
        "The registry %s is busy, or its rate limit was reached. Try again in %s."
            .formatted(domain, Amounts.roughly(Duration.between(Instant.now(), notBefore.get()))));
  }

  /** Retry-After holds seconds or a date. */
  private static Instant retryAt(HttpResponse<?> answer) {
    String after = answer.headers().firstValue("Retry-After").orElse("");
    try {
      return after.matches("\\d{1,9}")
          ? Instant.now().plusSeconds(Long.parseLong(after))
          : DateTimeFormatter.RFC_1123_DATE_TIME.parse(after, Instant::from);
    } catch (DateTimeParseException e) {
      return Instant.now().plusSeconds(1);
    }
  }

  private static int port(URI uri) {
    return uri.getPort() > 0 ? uri.getPort() : (uri.getScheme().equals("https") ? 443 : 80);
  }
}
