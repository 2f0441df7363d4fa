package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Json;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import dev.driftline.mode.compose.translate.DesiredStack;
import dev.driftline.mode.compose.translate.Siblings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One service beside one container: all that a field may need to know. */
public final class Comparison {
  private static final Container NO_CONTAINER = new Container(Json.object());

  private final DesiredStack stack;
  private final LiveHost host;
  private final Siblings siblings;
  private final DesiredService service;
  private final Container container;
  private final Side desired;
  private final Side live;
  private final Map<String, String> networkNames = new HashMap<>();
  private @Nullable Side defaults;

  Comparison(
      DesiredStack stack,
      LiveHost host,
      Siblings siblings,
      DesiredService service,
      @Nullable Container container) {
    this.stack = stack;
    this.host = host;
    this.siblings = siblings;
    this.service = service;
    this.container = container == null ? NO_CONTAINER : container;
    this.desired = new Side(this, desiredBody());
    this.live = new Side(this, liveBody());
  }

  private ObjectNode desiredBody() {
    ContainerRequest request = service.requests().create(container.number(), siblings);
    if (request.body().path("Cmd").isEmpty()) {
      request.body().remove("Cmd"); // an empty command does not override the image's
    }
    return request.body().put("Name", request.name());
  }

  private ObjectNode liveBody() {
    ObjectNode body = Json.object().put("Name", container.name());
    container.config().forEachEntry(body::set);
    body.set("HostConfig", container.hostConfig());
    body.putObject("NetworkingConfig").set("EndpointsConfig", container.endpoints());
    InterfaceSysctls.restore(body, desired.host("Sysctls"));
    boolean podman = inventory().podman() && hasContainer();
    return withCommands(podman ? PodmanAnswer.asRequest(body, this) : body);
  }

  /** Once the engine has merged in the image's, an absent command means none. */
  static ObjectNode withCommands(ObjectNode config) {
    for (String key : List.of("Cmd", "Entrypoint")) {
      if (!config.hasNonNull(key)) {
        config.putArray(key);
      }
    }
    return config;
  }

  DesiredStack stack() {
    return stack;
  }

  LiveHost host() {
    return host;
  }

  public Inventory inventory() {
    return host.inventory();
  }

  Siblings siblings() {
    return siblings;
  }

  DesiredService service() {
    return service;
  }

  /** Empty of all content unless {@link #hasContainer}. */
  Container container() {
    return container;
  }

  boolean hasContainer() {
    return !container.id().isEmpty();
  }

  public Side desired() {
    return desired;
  }

  public Side live() {
    return live;
  }

  /** What the image and the daemon fill in where the file is silent. */
  public Side defaults() {
    if (defaults == null) {
      defaults = new Side(this, Defaults.of(this));
    }
    return defaults;
  }

  String networkName(String nameOrId) {
    return networkNames.computeIfAbsent(
        nameOrId, _ -> inventory().network(nameOrId).map(Network::name).orElse(nameOrId));
  }

  /** Whether every side that there is has an endpoint on the network. */
  boolean shares(String network) {
    return !hasContainer()
        || (desired.endpoints().containsKey(network) && live.endpoints().containsKey(network));
  }

  /** Whether {@code test} holds for the file or for the container. */
  boolean either(Predicate<Side> test) {
    return test.test(desired) || test.test(live);
  }

  /** Also finds a parent that a sync made after the host was read. */
  Optional<Container> find(String nameOrId) {
    return service.parents().stream()
        .flatMap(parent -> siblings.of(parent).stream())
        .filter(each -> each.id().equals(nameOrId))
        .findFirst()
        .or(() -> inventory().container(nameOrId));
  }
}
