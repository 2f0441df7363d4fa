package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One service.
 *
 * @param definition its part of the project's model
 * @param image as written, or as Compose names a built one
 * @param platform its own or the default one; empty for the host's
 * @param mountedImages the sources of its mounts of type {@code image}
 * @param containerNames one for each replica, in order
 * @param dependencies declared and implied
 * @param parents services whose containers it is tied to by ID, and so follows when they go
 * @param networks host names of the networks that it joins
 * @param volumes host names of the named volumes that it mounts
 * @param files to copy in before it starts
 */
public record DesiredService(
    String name,
    JsonNode definition,
    String image,
    String platform,
    List<String> mountedImages,
    List<String> containerNames,
    List<Dependency> dependencies,
    Set<String> parents,
    Set<String> networks,
    Set<String> volumes,
    List<InjectedFile> files,
    List<Hook> postStart,
    List<Hook> preStop,
    @Nullable PreDeploy preDeploy,
    Requests requests) {

  /** Makes create requests late, since they hold IDs that change during a sync. */
  public interface Requests {
    /** Each call gives a fresh body. It lacks the labels for the image's ID and Compose's hash. */
    ContainerRequest create(int number, Siblings siblings);
  }

  /** The image of one of its {@code pre_start} hooks. */
  public String imageOf(JsonNode hook) {
    String own = hook.path("image").asText();
    return own.isEmpty() ? image : own;
  }

  /** The images of its {@code pre_start} hooks and of its mounts, where they are not its own. */
  public Stream<String> otherImages() {
    return Stream.concat(
            definition.path("pre_start").valueStream().map(this::imageOf), mountedImages.stream())
        .filter(other -> !other.equals(image));
  }

  /** Its {@code build} for one platform, as a host runs only one. */
  public ObjectNode build() {
    ObjectNode build = definition.path("build").deepCopy();
    if (!platform.isEmpty()) {
      build.putArray("platforms").add(platform);
    } else if (build.path("platforms").size() > 1) {
      build.remove("platforms");
    }
    return build;
  }

  public int replicas() {
    return containerNames.size();
  }

  @Override
  public String toString() {
    return name; // the definition holds secrets
  }

  /** Whether it asks for a MAC address, which the engine takes only when it creates a container. */
  public boolean choosesMac() {
    return definition.findValue("mac_address") != null;
  }
}
