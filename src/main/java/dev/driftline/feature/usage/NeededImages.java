package dev.driftline.feature.usage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.KeptImages;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.usage.DiskUsage.StoredImage;
import dev.driftline.base.ImageReference;
import dev.driftline.desired.compose.model.Project;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Collects why images must stay on a host. The first reason for an image is the one that is given.
 */
public final class NeededImages {
  private static final Pattern NOT_IN_A_NAME = Pattern.compile("[^\\w./:@-]+|://");

  private static final Pattern ARGUMENT =
      Pattern.compile("(?im)^\\s*ARG\\s+(\\w+)=[\"']?([^\\s\"']*)");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{?(\\w+)(?::?-([^}]*)}|}|)");

  /** By an image's ID or digest without {@code sha256:}, by a tag in full, or by a repository. */
  private final Map<String, String> reasons = new LinkedHashMap<>();

  private final Set<String> doubts = new LinkedHashSet<>();

  /** The images of a project's services, hooks and mounts. */
  static Stream<String> namedBy(Project project) {
    return namedBy(project.name(), project.services());
  }

  private static Stream<String> namedBy(String project, JsonNode services) {
    return services
        .propertyStream()
        .flatMap(service ->
            Stream.of(
                    Stream.of(
                        service.getValue().path("image").asText(project + "-" + service.getKey())),
                    service.getValue().findValuesAsText("image").stream(),
                    service
                        .getValue()
                        .path("volumes")
                        .valueStream()
                        .filter(mount -> mount.path("type").asText().equals("image"))
                        .map(mount -> mount.path("source").asText()))
                .flatMap(names -> names));
  }

  /** What the host's containers, backups and swarm services use, whether or not they run. */
  public void addHost(LiveHost host) {
    Inventory inventory = host.inventory();
    for (Container container : inventory.containers()) {
      String why = "the container " + container.name() + " has it";
      add(host.imageIdOf(container), why);
      add(container.imageId(), why);
      container
          .hostConfig()
          .path("Mounts")
          .valueStream()
          .filter(mount -> mount.path("Type").asText().equals("image"))
          .forEach(mount -> add(mount.path("Source").asText(), why));
      if (container.hasLabel(DriftlineLabels.HELPER)
          && container.name().endsWith(DriftlineLabels.LOCK_SUFFIX)) {
        doubt("A sync holds the lock " + container.name());
      }
    }
    for (String project :
        inventory.volumes().stream()
            .map(volume -> volume.label(DriftlineLabels.SERVES))
            .distinct()
            .toList()) {
      for (Backup backup : Backup.in(inventory.volumes(), project)) {
        backup
            .parts()
            .forEach(part ->
                add(
                    part.image().isEmpty() ? part.imageName() : part.image(),
                    "a backup of " + project + " holds its data"));
      }
    }
    addSwarm(inventory.swarm());
  }

  public void addSwarm(SwarmState swarm) {
    if (swarm.error() != null) {
      doubt("The swarm could not be read");
    }
    for (SwarmService service : swarm.services()) {
      add(service.image(), "the service " + service.name() + " runs it");
      add(
          service.json().at("/PreviousSpec/TaskTemplate/ContainerSpec/Image").asText(),
          "a rollback of " + service.name() + " needs it");
    }
  }

  public void addServices(String project, JsonNode services, String why) {
    namedBy(project, services).forEach(reference -> add(reference, why));
  }

  /**
   * Every version of each image that the text may name, as a Dockerfile can build a tag from
   * arguments.
   */
  public void addMentioned(String text, String why) {
    NOT_IN_A_NAME
        .splitAsStream(text)
        .flatMap(word -> ImageReference.tryParse(word.replaceFirst("(@.*|:[^/]*)$", "")).stream())
        .forEach(image -> reasons.putIfAbsent(image.repository(), why));
  }

  /**
   * As {@link #addMentioned}, also with its arguments filled in, as they may spell part of a name.
   */
  public void addDockerfile(String text, Map<String, String> arguments, String why) {
    Map<String, String> values = new HashMap<>();
    ARGUMENT
        .matcher(text)
        .results()
        .forEach(found -> values.putIfAbsent(found.group(1), found.group(2)));
    values.putAll(arguments);
    addMentioned(text, why);
    addMentioned(
        VARIABLE
            .matcher(text)
            .replaceAll(use ->
                Matcher.quoteReplacement(
                    values.getOrDefault(use.group(1), Objects.toString(use.group(2), "")))),
        why);
  }

  /** Takes a reference or an ID. */
  public void add(String image, String why) {
    if (image.matches("(sha256:)?\\p{XDigit}{12,64}")) {
      reasons.putIfAbsent(hex(image), why);
    }
    ImageReference.tryParse(image)
        .ifPresent(named -> keys(named).forEach(key -> reasons.putIfAbsent(key, why)));
  }

  /** For what could not be read, and so may need any image. */
  public void doubt(String why) {
    doubts.add(why);
  }

  List<String> doubts() {
    return List.copyOf(doubts);
  }

  Optional<String> why(StoredImage image) {
    Set<String> keys = new HashSet<>();
    Stream.concat(image.tags().stream(), image.digests().stream())
        .flatMap(name -> ImageReference.tryParse(name).stream())
        .forEach(named -> {
          keys(named).forEach(keys::add);
          keys.add(named.repository());
          // Podman lists what was built there under localhost, and finds it by its short name.
          if (named.domain().equals("localhost")) {
            ImageReference.tryParse(named.path() + ":" + named.tag())
                .ifPresent(bare -> keys.addAll(List.of(bare.canonical(), bare.repository())));
          }
        });
    String id = hex(image.id());
    return reasons.entrySet().stream()
        .filter(reason -> keys.contains(reason.getKey()) || id.startsWith(reason.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .or(() ->
            KeptImages.projects(image.tags())
                .findFirst()
                .map(project -> "a rollback of " + project + " needs it"))
        .or(() -> Optional.of("Driftline's helpers use it").filter(_ -> image.helper()));
  }

  private static Stream<String> keys(ImageReference image) {
    return Stream.of(
            image.tag().isEmpty() ? "" : image.repository() + ":" + image.tag(),
            hex(image.digest()))
        .filter(key -> !key.isEmpty());
  }

  private static String hex(String digest) {
    return digest.replaceFirst("^sha256:", "");
  }
}
