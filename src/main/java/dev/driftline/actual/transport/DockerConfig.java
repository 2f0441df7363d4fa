package dev.driftline.actual.transport;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.base.Computer;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.base.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The user's Docker folder: {@code config.json} and the contexts. */
public record DockerConfig(Path folder) {
  public DockerConfig(Computer computer) {
    this(
        computer
            .variable("DOCKER_CONFIG")
            .map(computer.workingDirectory()::resolve)
            .orElse(computer.home().resolve(".docker")));
  }

  /** A missing node when there is no {@code config.json}. */
  public JsonNode settings() {
    return read(folder.resolve("config.json"));
  }

  Optional<String> currentContext() {
    return Optional.of(Json.text(settings().path("currentContext")))
        .filter(name -> !name.isEmpty());
  }

  Endpoint context(String name) {
    String id = Hashes.sha256(name);
    JsonNode docker =
        read(folder.resolve("contexts/meta/" + id + "/meta.json")).path("Endpoints").path("docker");
    String host = Json.text(docker.path("Host"));
    if (host.isEmpty()) {
      throw new EngineException(
          "There is no Docker context \"%s\" in %s. \"docker context ls\" lists those that exist."
              .formatted(name, folder));
    }
    Path tls = folder.resolve("contexts/tls/" + id + "/docker");
    if (docker.path("SkipTLSVerify").asBoolean() && host.startsWith("tcp://")) {
      return new Endpoint(host, tls, ""); // by the context's name, a build would skip the check
    }
    return new Endpoint(host, Files.isDirectory(tls) ? tls : null, name);
  }

  private static JsonNode read(Path file) {
    if (!Files.exists(file)) {
      return MissingNode.getInstance();
    }
    try {
      return Json.parse(Files.readAllBytes(file));
    } catch (IOException e) {
      // The parser's message may quote a password.
      throw new EngineException(
          file
              + (Files.isReadable(file)
                  ? " is not valid JSON."
                  : " cannot be read: permission denied."));
    }
  }

  /**
   * The proxy variables that Docker's clients give each new container, in both cases. As for them,
   * a file that cannot be read gives none.
   *
   * @param engine the variables that point {@code docker} at the host
   */
  public Map<String, String> proxyVariables(Map<String, String> engine) {
    Map<String, String> variables = new TreeMap<>();
    try {
      JsonNode proxies = settings().path("proxies");
      String context = engine.getOrDefault("DOCKER_CONTEXT", "");
      String host =
          context.isEmpty() ? engine.getOrDefault("DOCKER_HOST", "") : context(context).url();
      JsonNode chosen = proxies.path(proxies.has(host) ? host : "default");
      for (String kind : List.of("http", "https", "ftp", "no", "all")) {
        String value = Json.text(chosen.path(kind + "Proxy"));
        if (!value.isEmpty()) {
          variables.put(kind + "_proxy", value);
          variables.put(kind.toUpperCase(Locale.ROOT) + "_PROXY", value);
        }
      }
    } catch (EngineException e) {
      Log.debug("no proxies were read: {}", e);
    }
    return variables;
  }
}
