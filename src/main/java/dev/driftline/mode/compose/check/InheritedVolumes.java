package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Image;
import dev.driftline.base.Json;
import dev.driftline.mode.compose.translate.ContainerRequest;
import dev.driftline.mode.compose.translate.DesiredService;
import java.util.Map;

/**
 * A removed container's anonymous volumes live on in those that took them by {@code volumes_from}.
 * Its successor mounts them again, or they would follow it onto empty ones.
 */
public final class InheritedVolumes {

  private InheritedVolumes() {}

  /** By target, the volumes that were noted for the replica, or that it left to others. */
  public static Map<String, String> of(DesiredService service, int number, StackAssessment stack) {
    Map<String, String> volumes = KeptVolumes.notedFor(stack.context(), service.name(), number);
    if (!stack.members().of(service.name()).isEmpty()) {
      return volumes;
    }
    for (DesiredService heir : stack.context().desired().services()) {
      if (Json.strings(heir.definition().path("volumes_from")).stream()
          .anyMatch(entry -> entry.split(":", 2)[0].equals(service.name()))) {
        stack.members().of(heir.name()).stream()
            .filter(container -> hasLostAParent(container, stack))
            .flatMap(container -> KeptVolumes.mountedBy(container).entrySet().stream())
            .filter(mount -> !declares(heir, mount.getKey()))
            .forEach(mount -> volumes.putIfAbsent(mount.getKey(), mount.getValue()));
      }
    }
    return volumes;
  }

  /** Mounts each where the request or the image would otherwise get a new anonymous volume. */
  public static void mount(
      Map<String, String> volumes, DesiredService service, Image image, ContainerRequest request) {
    ArrayNode mounts = request.body().withArray("/HostConfig/Mounts");
    for (JsonNode mount : mounts) {
      String volume = volumes.get(mount.path("Target").asText());
      if (volume != null
          && mount.path("Type").asText().equals("volume")
          && Json.text(mount.path("Source")).isEmpty()) {
        ((ObjectNode) mount).put("Source", volume);
      }
    }
    volumes.forEach((target, volume) -> {
      if (image.config().path("Volumes").has(target) && !declares(service, target)) {
        mounts.addObject().put("Type", "volume").put("Source", volume).put("Target", target);
      }
    });
  }

  private static boolean hasLostAParent(Container container, StackAssessment stack) {
    return Json.strings(container.hostConfig().path("VolumesFrom")).stream()
        .anyMatch(
            parent -> stack.context().inventory().container(parent.split(":", 2)[0]).isEmpty());
  }

  private static boolean declares(DesiredService service, String target) {
    return service
        .definition()
        .path("volumes")
        .valueStream()
        .anyMatch(mount -> mount.path("target").asText().equals(target));
  }
}
