package dev.driftline.mode.swarm.spec;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A path in a project's model. */
public record Place(Project project, List<String> path) {
  public static Place of(Project project, String service) {
    return new Place(project, List.of("services", service));
  }

  public Place then(List<String> keys) {
    return new Place(project, Stream.concat(path.stream(), keys.stream()).toList());
  }

  /** Null for a value that no file spells out. */
  public @Nullable Origin origin() {
    return project.provenance().origin(path).orElse(null);
  }

  InputException fault(String problem, String... keys) {
    Place place = then(List.of(keys));
    Origin origin = Objects.requireNonNullElse(place.origin(), new Origin(project.directory(), 0));
    return new InputException(origin, String.join(".", place.path) + " " + problem);
  }
}
