package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.compose.syntax.Durations;
import dev.driftline.desired.compose.syntax.ShellWords;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A service's {@code x-pre_deploy}.
 *
 * @param overrides what its container has in place of the service's
 */
public record PreDeploy(ObjectNode overrides, Map<String, String> environment, Duration limit) {
  public static final String KEY = "x-pre_deploy";

  private static final List<String> KEYS =
      List.of("command", "environment", "user", "privileged", "timeout");
  private static final String DEFAULT_LIMIT = "5m";

  static @Nullable PreDeploy of(ServiceSource source) {
    JsonNode hook = source.get(KEY);
    if (hook.isMissingNode() || hook.isNull()) {
      return null;
    }
    hook.forEachEntry((key, _) -> {
      if (!KEYS.contains(key)) {
        throw source.refusal(
            KEY,
            "has the unknown key \""
                + key
                + "\" in "
                + KEY
                + "."
                + Suggestions.didYouMean(key, KEYS));
      }
    });
    ObjectNode overrides =
        Json.object().set("Cmd", Json.array(read(source, "command", PreDeploy::command)));
    if (hook.hasNonNull("user")) {
      overrides.put("User", hook.path("user").asText());
    }
    if (hook.hasNonNull("privileged")) {
      overrides.putObject("HostConfig").put("Privileged", hook.path("privileged").asBoolean());
    }
    return new PreDeploy(
        overrides,
        read(source, "environment", written -> environment(written, source.project().variables())),
        read(source, "timeout", PreDeploy::limit));
  }

  /**
   * The service's own request, less all by which traffic or another tool would take it for the
   * service.
   */
  public ObjectNode request(ObjectNode service) {
    ObjectNode body =
        service
            .deepCopy()
            .remove(
                List.of("Labels", "ExposedPorts", "MacAddress", "OpenStdin", "StdinOnce", "Tty"));

    body.putObject("Healthcheck").putArray("Test").add("NONE");
    ObjectNode host =
        body.withObjectProperty("HostConfig")
            .remove(List.of("PortBindings", "PublishAllPorts", "RestartPolicy", "AutoRemove"));
    host.putObject("LogConfig").put("Type", "json-file"); // its output must not go to a log server
    body.at("/NetworkingConfig/EndpointsConfig")
        .forEach(endpoint ->
            ((ObjectNode) endpoint)
                .remove(
                    List.of("Aliases", "IPAMConfig", "IPAddress", "IPv6Gateway", "MacAddress")));
    overrides.forEachEntry((key, value) -> {
      if (value instanceof ObjectNode inner) {
        body.withObjectProperty(key).setAll(inner);
      } else {
        body.set(key, value);
      }
    });
    Stream<String> inherited =
        Json.strings(body.path("Env")).stream()
            .filter(entry -> !environment.containsKey(entry.split("=", 2)[0]));
    Stream<String> own =
        environment.entrySet().stream().map(entry -> entry.getKey() + "=" + entry.getValue());
    return body.set("Env", Json.array(Stream.concat(inherited, own).toList()));
  }

  @Override
  public String toString() {
    return KEY; // its environment holds secrets
  }

  private static <T> T read(ServiceSource source, String key, Function<JsonNode, T> reader) {
    try {
      return reader.apply(source.get(KEY).path(key));
    } catch (DriftlineException e) {
      throw source.refusal(KEY, "has an " + KEY + " whose " + key + " " + e.getMessage() + ".");
    }
  }

  private static List<String> command(JsonNode written) {
    ShellWords split =
        written.isArray()
            ? new ShellWords(Json.strings(written), false)
            : ShellWords.split(Json.text(written));
    if (split.cutShort() || split.words().isEmpty()) {
      throw new DriftlineException(
          split.cutShort() ? "needs a shell. Write it as [sh, -c, \"…\"]" : "is missing");
    }
    return split.words();
  }

  private static Map<String, String> environment(JsonNode written, Map<String, String> variables) {
    if (written.isValueNode() && !written.isNull()) {
      throw new DriftlineException("must be a mapping or a list");
    }
    Map<String, String> environment = new TreeMap<>(Map.of("UNCLOUD_HOOK_PRE_DEPLOY", "true"));
    List<String> entries =
        written.isArray()
            ? Json.strings(written)
            : written
                .propertyStream()
                .map(entry ->
                    entry.getKey()
                        + (entry.getValue().isNull() ? "" : "=" + entry.getValue().asText()))
                .toList();
    for (String entry : entries) {
      String[] parts = entry.split("=", 2);
      String value = parts.length > 1 ? parts[1] : variables.get(parts[0]);
      if (value != null) {
        environment.put(parts[0], value);
      }
    }
    return environment;
  }

  private static Duration limit(JsonNode written) {
    Duration limit = Duration.ofNanos(Durations.parse(written.asText(DEFAULT_LIMIT)));
    if (!limit.isPositive()) {
      throw new DriftlineException("must be more than 0s");
    }
    return limit;
  }
}
