package dev.driftline.actual.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.Note;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.Json;
import java.util.List;

/** Writes one project's {@link Note}s. */
public record Notes(Engine engine, String project) {
  private static final String PURPOSE = "note";

  /** A label cannot change, so the new note is made before the old one goes. */
  public void write(String subject, JsonNode content) {
    List<Volume> earlier = about(subject);
    long revision = earlier.isEmpty() ? 1 : Note.revision(earlier.getLast()) + 1;
    ObjectNode labels =
        Json.object()
            .put(DriftlineLabels.HELPER, PURPOSE)
            .put(DriftlineLabels.SERVES, project)
            .put(Note.SUBJECT, subject)
            .put(Note.CONTENT, Json.compact(content));
    engine.post(
        ApiPath.of("/volumes/create"),
        Json.object()
            .put("Name", "%s-driftline-%s-%d".formatted(project, subject, revision))
            .set("Labels", labels));
    earlier.forEach(this::remove);
  }

  public void erase(String subject) {
    about(subject).forEach(this::remove);
  }

  /** All that Driftline keeps in volumes for the project, read afresh. */
  public List<Volume> volumes() {
    ObjectNode filter =
        Json.object().set("label", Json.array(List.of(DriftlineLabels.SERVES + "=" + project)));
    return engine
        .get(ApiPath.of("/volumes").with("filters", Json.compact(filter)))
        .path("Volumes")
        .valueStream()
        .map(Volume::new)
        .toList();
  }

  public void remove(Volume volume) {
    engine.delete(ApiPath.of("/volumes/{}", volume.name()).with("force", "1"));
  }

  private List<Volume> about(String subject) {
    return Note.holders(volumes(), project)
        .filter(volume -> volume.label(Note.SUBJECT).equals(subject))
        .toList();
  }
}
