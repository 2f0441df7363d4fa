package dev.driftline.mode.swarm.spec;

import dev.driftline.base.InputException;
import dev.driftline.base.Lists;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A path in a project's model. */
public record Place(Project project, List<String> path) {
  public static Place of(Project project, String service) {
    return new Place(project, List.of("services", service));
  }

  public Place then(List<String> keys) {
    return new Place(project, Lists.concat(path, keys));
  }

  /** Null for a value that no file spells out. */
  public @Nullable Origin origin() {
    return project.provenance().origin(path).orElse(null);
  }

  InputException fault(String problem, String... keys) {
    Place place = then(List.of(keys));
    return new InputException(
        project.origin(place.path), String.join(".", place.path) + " " + problem);
  }
}
