package dev.driftline.actual.registry;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Sums a pull's messages, which come for each layer, into one line. */
final class PullProgress {
  private static final Set<String> WAITING = Set.of("Pulling fs layer", "Waiting");
  private static final Set<String> DONE = Set.of("Pull complete", "Already exists");
  private static final long MEGABYTE = 1_000_000;

  private final Consumer<String> listener;
  private final Set<String> layers = new HashSet<>();
  private final Set<String> finished = new HashSet<>();
  private final Map<String, Long> downloaded = new HashMap<>();
  private String last = "";

  PullProgress(Consumer<String> listener) {
    this.listener = listener;
  }

  void accept(JsonNode message) {
    String status = Json.text(message.path("status"));
    String id = Json.text(message.path("id"));
    if (WAITING.contains(status) || DONE.contains(status)) {
      layers.add(id);
    }
    if (DONE.contains(status)) {
      finished.add(id);
    }
    if (status.equals("Downloading")) {
      downloaded.put(id, message.path("progressDetail").path("current").asLong());
    }
    String line = layers.contains(id) ? summary() : status;
    if (!line.isEmpty() && !line.equals(last)) {
      last = line;
      listener.accept(line);
    }
  }

  private String summary() {
    long megabytes = downloaded.values().stream().mapToLong(Long::longValue).sum() / MEGABYTE;
    return finished.size()
        + " of "
        + layers.size()
        + " layers"
        + (megabytes > 0 ? ", " + megabytes + " MB downloaded" : "");
  }
}
