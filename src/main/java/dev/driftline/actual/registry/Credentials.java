package dev.driftline.actual.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.transport.DockerConfig;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.base.Secret;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.ProgramRun;
import dev.driftline.base.process.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The user's login for one registry, found as {@code docker} finds it.
 *
 * @param json the login as the engine takes it; an empty object if the user has none
 * @param trouble why the search failed, or empty. That is no error yet: the image may be public.
 */
public record Credentials(Secret json, String trouble) {
  private static final String HUB = "docker.io";
  private static final String HUB_SERVER = "https://index.docker.io/v1/";
  private static final Duration HELPER_LIMIT = Duration.ofMinutes(1);

  public static Credentials find(String registry, Computer computer) {
    String server = registry.equals(HUB) ? HUB_SERVER : registry;
    try {
      ObjectNode login =
          fromEnvironment(server, computer)
              .or(() -> fromConfig(server, computer))
              .map(found -> found.put("serveraddress", server))
              .orElseGet(Json::object);
      return new Credentials(new Secret(Json.compact(login)), "");
    } catch (EngineException | ProgramException e) {
      if (Thread.currentThread().isInterrupted()) {
        throw new EngineException("Interrupted while looking for a registry login.", e);
      }
      return new Credentials(
          new Secret("{}"), "fix this, which kept your login from being used: " + e.getMessage());
    }
  }

  /** Reveals the login. */
  public JsonNode login() {
    return parse(json.reveal(), "The login");
  }

  ApiCall addTo(ApiCall call) {
    return call.withHeader(
        "X-Registry-Auth", Base64.getUrlEncoder().encodeToString(json.reveal().getBytes(UTF_8)));
  }

  private static Optional<ObjectNode> fromEnvironment(String server, Computer computer) {
    return computer
        .variable("DOCKER_AUTH_CONFIG")
        .flatMap(text -> entry(parse(text, "DOCKER_AUTH_CONFIG").path("auths"), server))
        .flatMap(Credentials::stored);
  }

  private static Optional<ObjectNode> fromConfig(String server, Computer computer) {
    JsonNode settings = new DockerConfig(computer).settings();
    String helper =
        Json.text(entry(settings.path("credHelpers"), server).orElse(settings.path("credsStore")));
    return helper.isEmpty()
        ? entry(settings.path("auths"), server).flatMap(Credentials::stored)
        : fromHelper("docker-credential-" + helper, server, computer);
  }

  /** Older tools wrote a server as a URL. */
  private static Optional<JsonNode> entry(JsonNode byServer, String server) {
    return Optional.ofNullable(byServer.get(server))
        .or(() ->
            byServer
                .propertyStream()
                .filter(entry -> hostOf(entry.getKey()).equals(hostOf(server)))
                .map(Map.Entry::getValue)
                .findFirst());
  }

  private static String hostOf(String server) {
    String host = server.replaceFirst("^https?://", "").replaceFirst("/.*", "");
    return host.equals("index.docker.io") ? HUB : host;
  }

  private static Optional<ObjectNode> stored(JsonNode entry) {
    ObjectNode login = Json.object();
    Stream.of("username", "password", "identitytoken", "registrytoken")
        .filter(entry::hasNonNull)
        .forEach(key -> login.set(key, entry.get(key)));
    String auth = Json.text(entry.path("auth"));
    if (!auth.isEmpty()) {
      String[] pair = decode(auth).split(":", 2);
      if (pair.length < 2) {
        throw new EngineException("Its \"auth\" value is not user:password in base64.");
      }
      login.put("username", pair[0]).put("password", pair[1]);
    }
    return login.isEmpty() ? Optional.empty() : Optional.of(login);
  }

  private static String decode(String base64) {
    try {
      return new String(Base64.getMimeDecoder().decode(base64), UTF_8);
    } catch (IllegalArgumentException e) {
      return "";
    }
  }

  private static Optional<ObjectNode> fromHelper(String name, String server, Computer computer) {
    Path program =
        computer.program(name).orElseThrow(() -> new EngineException(name + " is not on PATH."));
    ProgramRun.Result result =
        Programs.run(computer.process(program, List.of("get")), server, HELPER_LIMIT);
    if (result.exitCode() != 0) {
      if (result.output().contains("credentials not found")) {
        return Optional.empty();
      }
      throw new EngineException(name + " failed with exit code " + result.exitCode() + ".");
    }
    JsonNode answer = parse(result.output(), "The answer of " + name);
    String user = Json.text(answer.path("Username"));
    String secret = Json.text(answer.path("Secret"));
    return Optional.of(
        user.equals("<token>")
            ? Json.object().put("identitytoken", secret)
            : Json.object().put("username", user).put("password", secret));
  }

  private static JsonNode parse(String text, String what) {
    try {
      return Json.parse(text);
    } catch (IOException e) {
      throw new EngineException(what + " is not valid JSON."); // the cause would quote it
    }
  }
}
