package dev.driftline.mode.compose.apply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.drift.apply.Step;
import dev.driftline.mode.compose.backup.DataPlaces;
import java.util.List;

/**
 * The containers that run at this moment, as far as they could write to data that is being copied.
 */
record DataWriters(SyncTarget target, List<JsonNode> running) {
  static DataWriters now(SyncTarget target) {
    return new DataWriters(
        target,
        target
            .engine()
            .get(ApiPath.of("/containers/json"))
            .valueStream()
            .filter(container -> !container.path("Labels").has(DriftlineLabels.HELPER))
            .toList());
  }

  /** Their names. */
  List<String> of(List<DataSource> sources) {
    return running.stream()
        .filter(container -> writes(container, sources))
        .map(container -> container.at("/Names/0").asText().replaceFirst("^/", ""))
        .toList();
  }

  /**
   * Runs {@code copy} with the stack's writers and {@code others} paused, or stopped where the
   * engine cannot pause.
   */
  void whileStill(List<DataSource> sources, List<String> others, Step step, Runnable copy) {
    try (Pause pause = new Pause(target, new Lifecycle(target), step)) {
      for (JsonNode container : running) {
        String id = container.path("Id").asText();
        if (isOwn(container)
            && container.path("State").asText().equals("running")
            && (others.contains(id) || writes(container, sources))) {
          pause.freeze(id);
        }
      }
      copy.run();
    }
  }

  private boolean writes(JsonNode container, List<DataSource> sources) {
    DataPlaces places = new DataPlaces(target.stack().context().host());
    return sources.stream()
        .anyMatch(source -> places.reaches(container.path("Mounts"), source, true));
  }

  private boolean isOwn(JsonNode container) {
    String id = container.path("Id").asText();
    return target
            .stack()
            .context()
            .inventory()
            .container(id)
            .filter(target.stack().members()::owns)
            .isPresent()
        || target.stack().services().stream()
            .flatMap(service -> target.of(service.name()).stream())
            .anyMatch(replica -> replica.id().equals(id));
  }
}
