package dev.driftline.mode.api;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.desired.git.Checkout;
import dev.driftline.drift.secrets.Secrets;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What runs of one stack, beside a project that it was judged against. Images are left to the
 * caller.
 */
public interface RunningStack {
  /** The project's services that exist on the host. */
  Set<String> services();

  /** The services that run and that the project lacks. */
  Set<String> orphans();

  /**
   * What runs otherwise than the project says, each as {@code service.field} or as a network's
   * field.
   */
  List<String> differences();

  /** By their path in the source, the text of the mounted files that differ and hold no secret. */
  Map<Path, String> mountedFiles(Secrets secrets);

  /**
   * By their path in the source, a commit for each mounted file that differs, in which it is as on
   * the host.
   */
  default Map<Path, String> mountedCommits(Checkout latest) {
    return Map.of();
  }

  /** The IDs of the hand-started containers that run in a service's way. */
  default List<String> strays() {
    return List.of();
  }

  /**
   * The project's model, corrected to what runs. It holds secrets.
   *
   * @param wanted the services that it is to have
   * @param known the differences that an earlier attempt left
   */
  ObjectNode model(Set<String> wanted, List<String> known, Secrets secrets);

  /** Drops the networks, volumes, configs and secrets of these sections that no service uses. */
  static void dropUnused(ObjectNode model, String... sections) {
    for (String section : sections) {
      Set<String> used = new HashSet<>();
      for (JsonNode service : model.path("services")) {
        service.path(section).forEachEntry((key, _) -> used.add(key));
        service.path(section).forEach(use -> used.add(use.path("source").asText()));
      }
      if (model.path(section) instanceof ObjectNode declared) {
        declared.retain(used);
      }
    }
  }
}
