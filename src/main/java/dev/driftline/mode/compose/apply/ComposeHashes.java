package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.base.Computer;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.Programs;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.Siblings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/**
 * The labels by which Compose decides that a container is up to date. With them, {@code docker
 * compose up} leaves alone what Driftline deployed.
 */
public final class ComposeHashes {
  private static final Duration LIMIT = Duration.ofSeconds(20);
  private static final String IMAGE_MOUNTS = ComposeLabels.PREFIX + "image-volume-digest";

  /** All that Compose needs to start. Other variables would fill in a service's unset ones. */
  private static final Pattern PASSED_ON =
      Pattern.compile(
          "(?i)PATH|HOME|DOCKER_CONFIG|USERPROFILE|SystemRoot|Program(Data|Files)|(LOCAL)?APPDATA");

  private final Computer computer;
  private final Map<String, String> hashes = new ConcurrentHashMap<>();

  public ComposeHashes(Computer computer) {
    this.computer = computer;
  }

  /** The {@code config-hash}. Without Compose it is our own, and Compose's next up re-creates. */
  public String of(Project project, DesiredService service, Siblings siblings) {
    String document = Json.compact(HashedProject.of(project, service, siblings));
    return hashes.computeIfAbsent(
        Hashes.sha256(document),
        own ->
            ask("docker", List.of("compose"), service, document)
                .or(() -> ask("docker-compose", List.of(), service, document))
                .orElse(own));
  }

  /** The labels that identify the images of a create request, which must be on the host by now. */
  public static Map<String, String> imageLabels(
      Engine engine, DesiredService service, JsonNode body) {
    String platform = service.definition().path("platform").asText();
    Map<String, String> labels = new HashMap<>();
    labels.put(ComposeLabels.IMAGE, contentDigest(engine, body.path("Image").asText(), platform));
    body.at("/HostConfig/Mounts")
        .valueStream()
        .filter(mount -> mount.path("Type").asText().equals("image"))
        .map(mount ->
            mount.path("Target").asText()
                + "="
                + contentDigest(engine, mount.path("Source").asText(), ""))
        .sorted()
        .reduce((one, other) -> one + "," + other)
        .ifPresent(digests -> labels.put(IMAGE_MOUNTS, digests));
    return labels;
  }

  /** In the containerd store, the digest of one platform's manifest; elsewhere the image's ID. */
  private static String contentDigest(Engine engine, String reference, String platform) {
    JsonNode image = engine.get(ApiPath.of("/images/{}/json", reference).with("manifests", "1"));
    List<JsonNode> present =
        image
            .path("Manifests")
            .valueStream()
            .filter(each ->
                each.path("Kind").asText().equals("image") && each.path("Available").asBoolean())
            .toList();
    String wanted =
        platform.isEmpty()
            ? image.path("Os").asText() + "/" + image.path("Architecture").asText()
            : platform;
    return present.stream()
        .filter(each -> present.size() == 1 || isFor(each.at("/ImageData/Platform"), wanted))
        .map(each -> each.path("ID").asText())
        .findFirst()
        .orElse(image.path("Id").asText());
  }

  private static boolean isFor(JsonNode manifest, String platform) {
    String plain = manifest.path("os").asText() + "/" + manifest.path("architecture").asText();
    return platform.equals(plain)
        || platform.equals(plain + "/" + manifest.path("variant").asText("v8"));
  }

  private Optional<String> ask(
      String program, List<String> command, DesiredService service, String document) {
    List<String> arguments = new ArrayList<>(command);
    arguments.addAll(List.of("--file", "-", "config", "--hash=" + service.name()));
    return computer
        .program(program)
        .map(path -> run(computer.process(path, arguments), document).strip())
        .filter(line -> line.matches(Pattern.quote(service.name()) + " [0-9a-f]{64}"))
        .map(line -> line.substring(service.name().length() + 1));
  }

  /** Empty on any failure: the label is a courtesy, and must not stop a sync. */
  private static String run(ProcessBuilder builder, String input) {
    builder.environment().keySet().removeIf(name -> !PASSED_ON.matcher(name).matches());
    builder.environment().put("COMPOSE_DISABLE_ENV_FILE", "1");
    builder
        .environment()
        .put("DOCKER_HOST", Computer.isWindows() ? "npipe:////./NUL" : "unix:///dev/null");
    try {
      return Programs.run(builder, input, LIMIT).output();
    } catch (ProgramException e) {
      return "";
    }
  }
}
