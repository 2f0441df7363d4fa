package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.read.EngineReader;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Image;
import dev.driftline.base.Computer;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import dev.driftline.base.process.ProgramException;
import dev.driftline.base.process.Programs;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.Siblings;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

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

  private volatile CompletableFuture<Map<String, String>> prepared =
      CompletableFuture.completedFuture(Map.of());

  public ComposeHashes(Computer computer) {
    this.computer = computer;
  }

  /** The {@code config-hash}. Without Compose it is our own, and Compose's next up re-creates. */
  public String of(Project project, DesiredService service, Siblings siblings) {
    String document = Json.compact(HashedProject.of(project, service, siblings));
    String own = Hashes.sha256(document);
    String known = prepared.join().get(own);
    return known != null
        ? known
        : hashes.computeIfAbsent(own, _ -> ask(document).getOrDefault(service.name(), own));
  }

  /**
   * Asks for many in one run of Compose, in the background. One that names another's container must
   * wait for that.
   */
  void prepare(Project project, List<DesiredService> services, Siblings siblings) {
    Map<String, ObjectNode> files = new HashMap<>();
    services.stream()
        .filter(service -> service.parents().isEmpty() && !service.definition().has("links"))
        .forEach(
            service -> files.put(service.name(), HashedProject.of(project, service, siblings)));
    files.values().stream()
        .findAny()
        .map(ObjectNode::deepCopy)
        .ifPresent(all -> {
          files
              .values()
              .forEach(file ->
                  all.withObjectProperty("services").setAll((ObjectNode) file.path("services")));
          prepared =
              CompletableFuture.supplyAsync(
                  () ->
                      ask(Json.compact(all)).entrySet().stream()
                          .filter(each -> files.containsKey(each.getKey()))
                          .collect(
                              Collectors.toMap(
                                  each ->
                                      Hashes.sha256(
                                          Json.compact(
                                              Objects.requireNonNull(files.get(each.getKey())))),
                                  Map.Entry::getValue)),
                  Thread::startVirtualThread);
        });
  }

  /** The labels that identify the images of a create request, which must be on the host by now. */
  public static Map<String, String> imageLabels(
      Engine engine, DesiredService service, JsonNode body) {

    Map<String, String> labels = new HashMap<>();
    labels.put(
        ComposeLabels.IMAGE,
        contentDigest(engine, body.path("Image").asText(), service.platform()));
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
    return new Image(engine.get(EngineReader.imagePath(reference))).contentDigest(platform);
  }

  /** By service. */
  private Map<String, String> ask(String document) {
    for (List<String> command : List.of(List.of("docker", "compose"), List.of("docker-compose"))) {
      List<String> arguments =
          Stream.concat(command.stream().skip(1), Stream.of("--file", "-", "config", "--hash=*"))
              .toList();
      Map<String, String> found =
          computer.program(command.getFirst()).stream()
              .flatMap(path -> run(computer.process(path, arguments), document).lines())
              .filter(line -> line.matches("\\S+ [0-9a-f]{64}"))
              .map(line -> line.split(" ", 2))
              .collect(Collectors.toMap(words -> words[0], words -> words[1], (one, _) -> one));
      if (!found.isEmpty()) {
        return found;
      }
    }
    return Map.of();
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
