package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Json;
import java.util.LinkedHashSet;
import java.util.Set;

/** A service's image, which a deployment respells and pins to a digest. */
public final class ServiceImage {
  /** The label that keeps the image as the file wrote it. */
  public static final String LABEL = "com.docker.stack.image";

  private ServiceImage() {}

  static void write(ObjectNode spec, String written) {
    String familiar =
        ImageReference.parse(written)
            .canonical()
            .replaceFirst("^docker\\.io/(library/(?=[^/]+$))?", "");
    spec.withObject(SpecPaths.CONTAINER).put("Image", familiar);
    spec.withObject("/Labels").put(LABEL, written);
  }

  public static String of(JsonNode spec) {
    return Json.text(spec.at(SpecPaths.IMAGE));
  }

  /** As the file wrote it. */
  public static String written(JsonNode desired) {
    return Json.text(desired.path("Labels").path(LABEL));
  }

  /** Drops a digest that stands beside a tag. */
  public static String unpinned(String image) {
    return image.replaceFirst("(:[^:/@]+)@.*", "$1");
  }

  /** Gives {@code target} the desired image, and forgets the platforms of the one that it had. */
  public static void copy(JsonNode desired, ObjectNode target) {
    write(target, written(desired));
    target.withObject(SpecPaths.PLACEMENT).remove("Platforms");
  }

  /** Pins the spec to what a registry answered, and limits it to the image's platforms. */
  public static void pin(ObjectNode spec, JsonNode distribution) {
    String digest = Json.text(distribution.at("/Descriptor/digest"));
    String image = of(spec);
    if (!image.contains("@") && !digest.isEmpty()) {
      spec.withObject(SpecPaths.CONTAINER).put("Image", image + "@" + digest);
    }
    Set<ObjectNode> platforms = new LinkedHashSet<>();
    for (JsonNode platform : distribution.path("Platforms")) {
      String architecture = Json.text(platform.path("architecture"));
      if (!architecture.equals("unknown")) {
        // Nodes report 32-bit ARM as armv6l, armv7l and so on, which "arm" would never match.
        platforms.add(
            Json.object()
                .put("Architecture", architecture.equals("arm") ? "" : architecture)
                .put("OS", Json.text(platform.path("os"))));
      }
    }
    spec.withObject(SpecPaths.PLACEMENT).putArray("Platforms").addAll(platforms);
  }
}
