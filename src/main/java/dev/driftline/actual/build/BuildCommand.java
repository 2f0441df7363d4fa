package dev.driftline.actual.build;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.ShellText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A service's {@code build} as the arguments of {@code docker build}. */
final class BuildCommand {
  private static final List<String> PLAIN_OPTIONS =
      List.of("target", "network", "isolation", "shm_size", "provenance", "sbom");
  private static final int SHORTEST_MASKED = 6;

  private final List<String> arguments = new ArrayList<>(List.of("build", "--force-rm"));
  private final List<String> shown = new ArrayList<>(List.of("docker", "build"));
  private final Map<String, String> environment = new HashMap<>();
  private final Map<String, String> masks = new HashMap<>();
  private final JsonNode build;
  private final JsonNode project;

  BuildCommand(
      String image, JsonNode build, Map<String, String> labels, JsonNode project, boolean pull) {
    this.build = build;
    this.project = project;
    String context = Json.text(build.path("context"));
    add("tag", image);
    addEach("tag", "tags");
    if (build.hasNonNull("dockerfile_inline")) {
      add("file", "-");
    } else if (!BuildContext.isRemote(context) && !context.equals(BuildContext.INPUT)) {
      add("file", BuildContext.dockerfile(build).toString());
    } else if (build.hasNonNull("dockerfile")) {
      add("file", Json.text(build.path("dockerfile")));
    }
    addValues();
    new TreeMap<>(labels).forEach((key, value) -> add("label", key + "=" + value));
    addCaching(pull);
    addRuntime();
    Json.stringMap(build.path("additional_contexts"))
        .forEach((name, where) -> add("build-context", name + "=" + resolved(where)));
    build.path("secrets").forEach(this::addSecret);
    arguments.addAll(List.of("--", context));
    shown.add(showable(context));
  }

  List<String> arguments() {
    return List.copyOf(arguments);
  }

  /** Variables that carry secrets to the command. */
  Map<String, String> environment() {
    return Map.copyOf(environment);
  }

  /** What the command reads from its input. */
  String input() {
    return Json.text(build.path("dockerfile_inline"));
  }

  /** The command for a shell, without any value that may be secret. */
  String display() {
    return String.join(" ", shown);
  }

  /** A line of the build's output, with the values of arguments and secrets replaced by names. */
  String mask(String line) {
    String masked = line;
    for (String value :
        masks.keySet().stream()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList()) {
      masked = masked.replace(value, "${" + masks.get(value) + "}");
    }
    return masked;
  }

  private void addValues() {
    // Docker would fill an argument that has no value from this computer's environment.
    build
        .path("args")
        .propertyStream()
        .filter(arg -> !arg.getValue().isNull())
        .forEach(arg -> {
          addHidden(
              "build-arg", arg.getKey() + "=" + arg.getValue().asText(), arg.getKey() + "=...");
          hide(arg.getKey(), arg.getValue().asText());
        });
    Json.stringMap(build.path("labels"))
        .forEach((key, value) -> addHidden("label", key + "=" + value, key + "=..."));
  }

  private void addCaching(boolean pull) {
    addIf("pull", pull || build.path("pull").asBoolean());
    addIf("no-cache", build.path("no_cache").asBoolean());
    addEach("no-cache-filter", "no_cache_filter");
    for (String key : List.of("cache_from", "cache_to")) {
      Json.strings(build.path(key))
          .forEach(
              cache -> addHidden(key.replace('_', '-'), cache, cache.replaceFirst(",.*", ",...")));
    }
  }

  private void addRuntime() {
    PLAIN_OPTIONS.stream()
        .filter(build::hasNonNull)
        .forEach(key -> add(key.replace('_', '-'), build.path(key).asText()));
    Json.strings(build.path("extra_hosts"))
        .forEach(host -> add("add-host", host.replaceFirst("=", ":")));
    Json.strings(build.path("ssh")).forEach(key -> add("ssh", key.replaceFirst(": ", "=")));
    build
        .path("ulimits")
        .forEachEntry((name, limit) ->
            add(
                "ulimit",
                name
                    + "="
                    + (limit.isObject()
                        ? limit.path("soft").asLong() + ":" + limit.path("hard").asLong()
                        : limit.asText())));
    addEach("allow", "entitlements");
    if (build.path("privileged").asBoolean()) {
      add("allow", "security.insecure");
    }
    String platforms = String.join(",", Json.strings(build.path("platforms")));
    if (!platforms.isEmpty()) {
      add("platform", platforms);
    }
  }

  private void addSecret(JsonNode reference) {
    String source = Json.text(reference.isObject() ? reference.path("source") : reference);
    String id = field("id=" + reference.path("target").asText(source));
    JsonNode secret = project.path("secrets").path(source);
    if (secret.hasNonNull("file")) {
      add(
          "secret",
          id
              + ","
              + field(
                  "src="
                      + secret
                          .path(BuildContext.LOCAL_SECRET)
                          .asText(secret.path("file").asText())));
    } else if (secret.hasNonNull("content")) {
      // Under a name of ours: the file's own choice could be one that steers docker, such as PATH.
      String variable = "DRIFTLINE_BUILD_SECRET_" + environment.size();
      environment.put(variable, secret.path("content").asText());
      hide(source, secret.path("content").asText());
      addHidden(
          "secret",
          id + ",env=" + variable,
          id + ",env=" + secret.path("environment").asText(variable));
    } else {
      throw new DriftlineException(
          "The build secret \""
              + source
              + "\" has no value. Give it a file, or set its variable for this stack.");
    }
  }

  /** Another service as a context means the image that it has or builds. */
  private String resolved(String context) {
    if (!context.startsWith("service:")) {
      return context;
    }
    String service = context.substring("service:".length());
    return "docker-image://"
        + project
            .path("services")
            .path(service)
            .path("image")
            .asText(Json.text(project.path("name")) + "-" + service);
  }

  private void hide(String name, String value) {
    value
        .lines()
        .filter(line -> line.length() >= SHORTEST_MASKED)
        .forEach(line -> masks.put(line, name));
  }

  private void addIf(String flag, boolean wanted) {
    if (wanted) {
      arguments.add("--" + flag);
      shown.add("--" + flag);
    }
  }

  private void addEach(String flag, String key) {
    Json.strings(build.path(key)).forEach(value -> add(flag, value));
  }

  private void add(String flag, String value) {
    addHidden(flag, value, value);
  }

  private void addHidden(String flag, String value, String inItsPlace) {
    arguments.add("--" + flag + "=" + value);
    shown.add("--" + flag + " " + showable(inItsPlace));
  }

  private static String showable(String text) {
    return ShellText.word(text.replaceAll("(https?://)[^/]*@", "$1...@"));
  }

  /** Docker reads such a flag's value as a line of CSV. */
  private static String field(String text) {
    return text.contains(",") || text.contains("\"")
        ? "\"" + text.replace("\"", "\"\"") + "\""
        : text;
  }
}
