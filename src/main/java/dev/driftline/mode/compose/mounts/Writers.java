package dev.driftline.mode.compose.mounts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.ComposeLabels;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Inventory;
import dev.driftline.base.Slashes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Knows which paths of a host a container can write to. One service's read-only file may be
 * another's data.
 */
final class Writers {
  private final List<String> ofStack = new ArrayList<>();
  private final List<String> ofOthers = new ArrayList<>();

  Writers(List<Bind> declared, Inventory host, String project) {
    declared.stream().filter(bind -> !bind.readOnly()).map(Bind::source).forEach(ofStack::add);
    for (Container container : host.containers()) {
      for (JsonNode mount : container.mounts()) {
        if (mount.path("RW").asBoolean()
            && mount.path("Type").asText().equals("bind")
            && !container.hasLabel(DriftlineLabels.HELPER)) {
          (container.label(ComposeLabels.PROJECT).equals(project) ? ofStack : ofOthers)
              .add(mount.path("Source").asText());
        }
      }
    }
  }

  /** A stranger that mounts a folder further up, as a backup tool does, is not counted. */
  boolean mayWrite(String path, Bind bind) {
    return mayWrite(path, bind, ofStack.stream());
  }

  /**
   * As {@link #mayWrite}, for the mounted path itself. A service that has the whole stack's folder
   * is not taken to write another's read-only file.
   */
  boolean isLikelyToWrite(Bind bind, String stackFolder) {
    return mayWrite(
        bind.source(),
        bind,
        ofStack.stream()
            .filter(source -> !bind.readOnly() || !Slashes.within(stackFolder, source)));
  }

  private boolean mayWrite(String path, Bind bind, Stream<String> siblings) {
    return Stream.concat(
            siblings, ofOthers.stream().filter(source -> Slashes.within(source, bind.source())))
        .anyMatch(source -> Slashes.within(path, source));
  }

  /** Whether a service of the stack would make the path, or fill it. */
  boolean mayCreate(Bind bind) {
    return mayWrite(bind.source(), bind)
        || ofStack.stream().anyMatch(source -> Slashes.within(source, bind.source()));
  }
}
