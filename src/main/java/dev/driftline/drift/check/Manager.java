package dev.driftline.drift.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.base.Slashes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tools other than Compose that run containers, and the marks that they leave. */
public enum Manager {
  SWARM("Docker Swarm", Basis.OWN_MODEL, "com.docker.swarm.task.id", "com.docker.swarm.", ""),
  UNCLOUD("Uncloud", Basis.OWN_MODEL, "uncloud.managed", "uncloud.", ""),
  UNCLOUD_DAEMON("Uncloud", Basis.OWN_MODEL, "uncloudd.managed", "uncloudd.", ""),
  NOMAD("Nomad", Basis.OWN_MODEL, "com.hashicorp.nomad.alloc_id", "com.hashicorp.nomad.", ""),
  KUBERNETES("Kubernetes", Basis.OWN_MODEL, "io.kubernetes.pod.name", "io.kubernetes.", ""),
  KAMAL("Kamal", Basis.OWN_MODEL, "", "", ""),
  TESTCONTAINERS("Testcontainers", Basis.OWN_MODEL, "org.testcontainers", "org.testcontainers", ""),
  COOLIFY("Coolify", Basis.COMPOSE, "coolify.managed", "coolify.", ""),
  DOCO_CD("doco-cd", Basis.COMPOSE, "cd.doco.metadata.manager", "cd.doco.", ""),
  PORTAINER("Portainer", Basis.COMPOSE, "", "", "/data/compose/"),
  KOMODO("Komodo", Basis.COMPOSE, "", "", "/etc/komodo/"),
  DOKPLOY("Dokploy", Basis.COMPOSE, "", "", "/etc/dokploy/"),
  PODMAN_COMPOSE(
      "podman-compose", Basis.BY_HAND, "io.podman.compose.config-hash", "io.podman.compose.", ""),
  DOCKGE("Dockge", Basis.BY_HAND, "", "", "/opt/stacks/");

  /** What a sync would be up against. */
  public enum Basis {
    /** It keeps state of its own, and its containers are not Compose's. */
    OWN_MODEL,
    /** It redeploys a compose project by itself; the project can be taken over. */
    COMPOSE,
    /** It deploys only when someone asks, so there is no fight. */
    BY_HAND
  }

  /** A manager, and what shows that it runs a container. */
  public record Sighting(Manager manager, Basis basis, String evidence) {}

  private static final Pattern IMAGES =
      Pattern.compile(
          "(?:^|/)(portainer|dockge|dokploy|komodo|periphery)(?:-ce|-ee|-periphery|/agent)?(?:[:@]|$)");
  private static final String KAMAL_VARIABLE = "KAMAL_CONTAINER_NAME";

  private final String title;
  private final Basis basis;
  private final String marker;
  private final String labelPrefix;
  private final String folder;

  Manager(String title, Basis basis, String marker, String labelPrefix, String folder) {
    this.title = title;
    this.basis = basis;
    this.marker = marker;
    this.labelPrefix = labelPrefix;
    this.folder = folder;
  }

  /**
   * The manager that this container itself is, if that one deploys compose projects from folders.
   */
  static Optional<Manager> runningAs(Container container) {
    Matcher image = IMAGES.matcher(container.image());
    String word = image.find() ? image.group(1).replace("periphery", "komodo") : container.name();
    boolean dockge =
        container
            .config()
            .path("Env")
            .valueStream()
            .anyMatch(variable -> variable.asText().startsWith("DOCKGE_STACKS_DIR="));
    return Stream.of(PORTAINER, KOMODO, DOKPLOY, DOCKGE)
        .filter(manager ->
            container.running()
                && (manager.name().equalsIgnoreCase(word) || (dockge && manager == DOCKGE)))
        .findFirst();
  }

  public static Optional<Sighting> of(Container container, Projects projects) {
    String folder = container.label(ComposeLabels.WORKING_DIR);
    for (Map.Entry<Container, Manager> running :
        folder.isEmpty() ? List.<Map.Entry<Container, Manager>>of() : projects.managers()) {
      Container own = running.getKey();
      if (!own.label(ComposeLabels.PROJECT).equals(container.label(ComposeLabels.PROJECT))
          && own.mounts().valueStream().anyMatch(mount -> shows(mount, folder))) {
        return Optional.of(
            new Sighting(
                running.getValue(),
                Basis.COMPOSE,
                "deployed from " + folder + ", which its container " + own.name() + " mounts"));
      }
    }
    for (Manager manager : values()) {
      Optional<String> evidence = manager.evidence(container, projects);
      if (evidence.isPresent()) {
        return Optional.of(new Sighting(manager, manager.basis, evidence.get()));
      }
    }
    return Optional.empty();
  }

  /**
   * By either side of the mount. A top-level folder of the host, such as /srv, holds much that is
   * not the manager's.
   */
  private static boolean shows(JsonNode mount, String folder) {
    String source = mount.path("Source").asText();
    return Slashes.within(folder, mount.path("Destination").asText())
        || (source.lastIndexOf('/') > 0 && Slashes.within(folder, source));
  }

  public String title() {
    return title;
  }

  /** An ignore pattern for its bookkeeping labels, which no compose file declares. */
  public Optional<String> labelPattern() {
    return labelPrefix.isEmpty() ? Optional.empty() : Optional.of("*.labels." + labelPrefix + "*");
  }

  /** What this manager calls the workload that a container runs; empty where it does not say. */
  public String workload(Container container) {
    return switch (this) {
      case UNCLOUD -> container.label("uncloud.service.name");
      case KUBERNETES -> container.label("io.kubernetes.container.name");
      case KAMAL -> container.label("service");
      case NOMAD -> container.name().replace("-" + container.label(marker), "");
      default -> "";
    };
  }

  private Optional<String> evidence(Container container, Projects projects) {
    if (!marker.isEmpty() && projects.hasOwnLabel(container, marker)) {
      return Optional.of("label " + marker);
    }
    String workingDir = folder.isEmpty() ? "" : container.label(ComposeLabels.WORKING_DIR);
    if (!folder.isEmpty() && workingDir.startsWith(folder)) {
      return Optional.of(
          "deployed from " + workingDir + ", where " + title + " keeps stacks by default");
    }
    boolean kamal =
        this == KAMAL
            && container.hasLabel("service")
            && container
                .config()
                .path("Env")
                .valueStream()
                .anyMatch(entry -> entry.asText().startsWith(KAMAL_VARIABLE + "="));
    return kamal ? Optional.of("variable " + KAMAL_VARIABLE) : Optional.empty();
  }
}
