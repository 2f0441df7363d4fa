package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.Log;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What a sync leaves on a host for any computer to read: a JSON document in the label of an empty
 * volume. It comes with each inventory, and outlives a prune without {@code --all}.
 *
 * @param at when the host took it, to the second
 */
public record Note(JsonNode content, Instant at) {
  public static final String SUBJECT = DriftlineLabels.PREFIX + "subject";
  public static final String CONTENT = DriftlineLabels.PREFIX + "note.v1";

  /** The latest about each subject. */
  public static Map<String, Note> in(List<Volume> volumes, String project) {
    Map<String, Note> notes = new HashMap<>();
    holders(volumes, project)
        .forEach(volume -> {
          try {
            notes.put(
                volume.label(SUBJECT),
                new Note(
                    Json.parse(volume.label(CONTENT)),
                    Timestamps.read(volume.json().path("CreatedAt"))));
          } catch (IOException e) {
            Log.debug("{} is no note", volume.name());
          }
        });
    return notes;
  }

  /** The oldest first. */
  public static Stream<Volume> holders(List<Volume> volumes, String project) {
    return volumes.stream()
        .filter(volume ->
            volume.hasLabel(CONTENT)
                && volume.label(DriftlineLabels.SERVES).equals(project)
                && volume.name().matches(".*-\\d{1,9}"))
        .sorted(Comparator.comparingLong(Note::revision));
  }

  public static long revision(Volume holder) {
    return Long.parseLong(holder.name().substring(holder.name().lastIndexOf('-') + 1));
  }
}
