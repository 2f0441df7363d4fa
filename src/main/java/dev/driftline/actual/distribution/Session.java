package dev.driftline.actual.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.registry.Credentials;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The login to one registry. It is contacted, and the credentials are looked up, once. */
final class Session implements AutoCloseable {
  private static final int UNAUTHORIZED = 401;
  private static final Pattern PARAMETER = Pattern.compile("(\\w++)=(?:\"([^\"]*+)\"|([^,\\s]*+))");

  private record Connection(Requests requests, URI base) {}

  private final String domain;
  private final boolean insecure;
  private final Computer computer;

  /**
   * The Authorization header by repository, which for another server follows that server's name.
   */
  private final Map<String, String> authorizations = new ConcurrentHashMap<>();

  /** The last WWW-Authenticate, which spares each further repository a refusal. */
  private volatile String challenge = "";

  private @Nullable Connection connection;
  private @Nullable RegistryException failure;
  private @Nullable Credentials credentials;

  Session(String domain, boolean insecure, Computer computer) {
    this.domain = domain;
    this.insecure = insecure;
    this.computer = computer;
  }

  /** The address of a path under {@code /v2/}. */
  URI uri(String path) {
    return connection().base().resolve(path);
  }

  URI resolve(URI base, String given) {
    return connection().requests().resolve(base, given);
  }

  /** Gives a 200 or a 404, and throws for any other answer. */
  HttpResponse<byte[]> ask(String method, URI uri, String repository) {
    Connection open = connection();
    boolean own = Requests.sameServer(open.base(), uri); // a next page may lie elsewhere
    if (own && !challenge.isEmpty() && !authorizations.containsKey(repository)) {
      authorize(repository);
    }
    String sent = own ? authorizations.getOrDefault(repository, "") : "";
    HttpResponse<byte[]> answer = open.requests().send(method, uri, sent, "");
    // A token has expired, or only some repositories want one.
    if (own && isChallenge(answer, open.base()) && !authorize(repository).equals(sent)) {
      answer = open.requests().send(method, uri, authorizations.getOrDefault(repository, ""), "");
    }
    if (answer.statusCode() == UNAUTHORIZED && !Requests.sameServer(open.base(), answer.uri())) {
      answer = asGuest(answer, repository);
    }
    if (answer.statusCode() != 200 && answer.statusCode() != 404) {
      throw refusal(answer, repository);
    }
    return answer;
  }

  @Override
  public synchronized void close() {
    if (connection != null) {
      connection.requests().close();
    }
  }

  private synchronized Connection connection() {
    if (failure != null) {
      throw failure;
    }
    if (connection == null) {
      Requests requests = new Requests(domain, insecure, computer);
      try {
        connection = new Connection(requests, reach(requests));
      } catch (RegistryException e) {
        requests.close();
        failure = e;
        throw e;
      }
    }
    return connection;
  }

  /** As an engine does: TLS first, and then plain HTTP if the registry is insecure. */
  private URI reach(Requests requests) {
    try {
      return ping(requests, "https");
    } catch (RegistryException e) {
      if (!insecure || !e.unreachable()) {
        throw e;
      }
      return ping(requests, "http");
    }
  }

  private URI ping(Requests requests, String scheme) {
    String server = domain.equals("docker.io") ? "registry-1.docker.io" : domain;
    URI base = requests.resolve(URI.create("/"), scheme + "://" + server + "/v2/");
    var _ = isChallenge(requests.send("GET", base, "", ""), base);
    return base;
  }

  /**
   * A registry may be a mere front for another server. That one gets no login, and may still grant
   * a token.
   */
  private HttpResponse<byte[]> asGuest(HttpResponse<byte[]> refused, String repository) {
    String asked = challengeOf(refused);
    if (!isBearer(asked)) {
      return refused;
    }
    String key = refused.uri().getAuthority() + " " + repository;
    if (!authorizations.containsKey(key)) {
      String path =
          refused.uri().getPath().replaceFirst("^/v2/(.+)/(?:tags|manifests|blobs)/[^/]+$", "$1");
      authorizations.put(key, "Bearer " + token(asked, path, Json.object(), ""));
    }
    return connection()
        .requests()
        .send(refused.request().method(), refused.uri(), authorizations.getOrDefault(key, ""), "");
  }

  private static String challengeOf(HttpResponse<?> answer) {
    return answer.headers().allValues("WWW-Authenticate").stream()
        .min(Comparator.comparing(each -> !isBearer(each)))
        .orElse("");
  }

  /** Takes note of it. A server that a redirect led to may not ask for the login. */
  private boolean isChallenge(HttpResponse<?> answer, URI base) {
    if (answer.statusCode() != UNAUTHORIZED || !Requests.sameServer(base, answer.uri())) {
      return false;
    }
    challenge = challengeOf(answer);
    return true;
  }

  private String authorize(String repository) {
    JsonNode login = credentials().login();
    String user = Json.text(login.path("username"));
    String basic =
        user.isEmpty()
            ? ""
            : "Basic "
                + Base64.getEncoder()
                    .encodeToString(
                        (user + ":" + Json.text(login.path("password"))).getBytes(UTF_8));
    String authorization =
        isBearer(challenge) ? "Bearer " + token(challenge, repository, login, basic) : basic;
    authorizations.put(repository, authorization);
    return authorization;
  }

  private String token(String asked, String repository, JsonNode login, String basic) {
    if (!Json.text(login.path("registrytoken")).isEmpty()) {
      return Json.text(login.path("registrytoken"));
    }
    Map<String, String> given = new HashMap<>();
    PARAMETER
        .matcher(asked)
        .results()
        .forEach(each ->
            given.putIfAbsent(
                each.group(1).toLowerCase(Locale.ROOT),
                Objects.requireNonNullElse(each.group(2), each.group(3))));
    Connection open = connection();
    String realm = given.getOrDefault("realm", "");
    String query =
        "scope="
            + encoded("repository:" + repository + ":pull")
            + (given.containsKey("service") ? "&service=" + encoded(given.get("service")) : "");
    String refresh = Json.text(login.path("identitytoken"));
    HttpResponse<byte[]> answer =
        refresh.isEmpty()
            ? open.requests()
                .send(
                    "GET",
                    resolve(open.base(), realm + (realm.contains("?") ? "&" : "?") + query),
                    basic,
                    "")
            : open.requests()
                .send(
                    "POST",
                    resolve(open.base(), realm),
                    "",
                    query
                        + "&grant_type=refresh_token&client_id=driftline&refresh_token="
                        + encoded(refresh));
    if (answer.statusCode() != 200) {
      throw refusal(answer, repository);
    }
    JsonNode granted = json(answer.body());
    String token = Json.text(granted.path("token"));
    return token.isEmpty() ? Json.text(granted.path("access_token")) : token;
  }

  JsonNode json(byte[] body) {
    try {
      if (Json.parse(body) instanceof ObjectNode object) {
        return object;
      }
    } catch (IOException e) {
      // Refused below. The parser's message would quote the answer.
    }
    throw new RegistryException(domain + " does not answer as a registry does.");
  }

  private synchronized Credentials credentials() {
    if (credentials == null) {
      credentials = Credentials.find(domain, computer);
    }
    return credentials;
  }

  private RegistryException refusal(HttpResponse<?> answer, String repository) {
    if (answer.statusCode() != UNAUTHORIZED && answer.statusCode() != 403) {
      return new RegistryException(
          "The registry " + domain + " answered with HTTP " + answer.statusCode() + ".");
    }
    String trouble = credentials().trouble();
    return new RegistryException(
        "The registry refused access to %s/%s. Check the name, or %s"
            .formatted(
                domain,
                repository,
                trouble.isEmpty()
                    ? "run \"docker login " + domain + "\" on this computer."
                    : trouble));
  }

  private static boolean isBearer(String challenge) {
    return challenge.toLowerCase(Locale.ROOT).startsWith("bearer");
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, UTF_8);
  }
}
