package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A container as a compose service, without what its image and the daemon filled in. */
public final class LiveService {
  private final Container container;
  private final Surroundings around;
  private final JsonNode image;
  private final ObjectNode service = Json.object();

  private LiveService(Container container, Surroundings around) {
    this.container = container;
    this.around = around;
    this.image = around.host().imageOf(container).map(Image::config).orElseGet(Json::object);
  }

  /** Values are as the container has them: secrets are in place, and {@code $} is not doubled. */
  public static ObjectNode of(Container container, Surroundings around) {
    Inventory host = around.inventory();
    Container plain = host.podman() ? PodmanContainer.withoutDefaults(container, host) : container;
    LiveService live = new LiveService(plain, around);
    live.process();
    LiveNetworking.write(plain, live.image, around, live.service);
    LiveMounts.write(plain, live.image, around, live.service);
    LiveLimits.write(plain, around, live.service);
    return live.service;
  }

  private void process() {
    service.put("image", container.image());
    if (!container
        .name()
        .matches(
            Pattern.quote(around.project())
                + "[-_]"
                + Pattern.quote(container.service())
                + "[-_]\\d+")) {
      service.put("container_name", container.name());
    }
    restart();
    commands();
    new Attributes(beyondImage(container.config(), image), service)
        .copy("user", "User")
        .copy("working_dir", "WorkingDir")
        .copy("stop_signal", "StopSignal")
        .map("stop_grace_period", "StopTimeout", seconds -> new TextNode(seconds.asText() + "s"))
        .copy("tty", "Tty")
        .copy("stdin_open", "OpenStdin")
        .put("environment", environment())
        .entries(
            "labels",
            "Labels",
            (key, value) ->
                !ComposeLabels.isBookkeeping(key) && !image.path("Labels").path(key).equals(value))
        .put("healthcheck", healthcheck())
        .put("depends_on", dependencies());
    if (container.config().path("StopTimeout").asInt(1) == 0) {
      service.put("stop_grace_period", "0s");
    }
  }

  private void restart() {
    JsonNode policy = container.hostConfig().path("RestartPolicy");
    String name = Json.text(policy.path("Name"));
    int attempts = policy.path("MaximumRetryCount").asInt();
    if (!name.isEmpty() && !name.equals("no")) {
      service.put(
          "restart", name.equals("on-failure") && attempts > 0 ? name + ":" + attempts : name);
    }
  }

  /** An entrypoint drops the image's command, which is also the only way to have no command. */
  private void commands() {
    List<String> entrypoint = Json.strings(container.config().path("Entrypoint"));
    List<String> command = Json.strings(container.config().path("Cmd"));
    boolean ownCommand = !command.equals(Json.strings(image.path("Cmd")));
    boolean ownEntrypoint =
        !entrypoint.equals(Json.strings(image.path("Entrypoint")))
            || (ownCommand && command.isEmpty());
    if (ownEntrypoint) {
      service.set("entrypoint", Json.array(entrypoint));
    }
    if ((ownEntrypoint || ownCommand) && !command.isEmpty()) {
      service.set("command", Json.array(command));
    }
  }

  private ObjectNode environment() {
    Map<String, String> last = new TreeMap<>();
    Json.strings(container.config().path("Env"))
        .forEach(entry -> last.put(entry.split("=", 2)[0], entry));
    last.values().removeAll(Json.strings(image.path("Env")));
    ObjectNode variables = Json.object();
    last.forEach((name, entry) ->
        variables.put(name, entry.equals(name) ? null : entry.substring(name.length() + 1)));
    return variables;
  }

  private ObjectNode healthcheck() {
    JsonNode live = container.config().path("Healthcheck");
    ObjectNode own = beyondImage(live, image.path("Healthcheck"));
    Attributes check = new Attributes(own);
    if (own.at("/Test/0").asText().equals("NONE")) {
      check.json().put("disable", true);
    } else {
      check.copy("test", "Test");
    }
    check
        .map("interval", "Interval", Amounts::duration)
        .map("timeout", "Timeout", Amounts::duration)
        .copy("retries", "Retries")
        .map("start_period", "StartPeriod", Amounts::duration)
        .map("start_interval", "StartInterval", Amounts::duration);
    if (check.json().has("start_interval")) {
      check.put("start_period", Amounts.duration(live.path("StartPeriod"))); // Compose wants both
    }
    return check.json();
  }

  private ObjectNode dependencies() {
    ObjectNode dependencies = Json.object();
    for (String entry : container.label(ComposeLabels.DEPENDS_ON).split(",", -1)) {
      String[] parts = entry.split(":", -1);
      if (around.services().containsValue(parts[0])) {
        ObjectNode dependency =
            dependencies
                .putObject(parts[0])
                .put("condition", parts.length > 1 ? parts[1] : "service_started");
        if (entry.endsWith(":true")) {
          dependency.put("restart", true);
        }
      }
    }
    return dependencies;
  }

  private static ObjectNode beyondImage(JsonNode live, JsonNode image) {
    ObjectNode own = Json.object();
    live.propertyStream()
        .filter(entry -> !entry.getValue().equals(image.path(entry.getKey())))
        .forEach(entry -> own.set(entry.getKey(), entry.getValue()));
    return own;
  }
}
