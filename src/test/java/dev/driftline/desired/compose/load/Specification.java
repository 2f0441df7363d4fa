package dev.driftline.desired.compose.load;

import dev.driftline.desired.compose.schema.Shape;
import java.util.List;
import java.util.stream.Stream;

/** The attributes of the Compose specification. */
public final class Specification {
  private Specification() {}

  /**
   * Every attribute that has none of its own, as a dotted path without the names that users choose,
   * such as {@code services.deploy.resources.limits.memory}.
   */
  public static List<String> attributes() {
    return leaves(Shape.project(), "").sorted().toList();
  }

  private static Stream<String> leaves(Shape shape, String path) {
    if (shape.children().isEmpty()) {
      return Stream.of(path.substring(1));
    }
    return shape.children().entrySet().stream()
        .flatMap(child ->
            leaves(
                child.getValue(),
                child.getKey().equals(Shape.ELEMENT) ? path : path + "." + child.getKey()));
  }
}
