package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.backup.DataSource;
import dev.driftline.actual.state.Note;
import dev.driftline.base.Json;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A restore that has begun to overwrite data. It is noted on the host until it ends, so that any
 * computer can finish it.
 *
 * @param places by the folder of a part, where it goes
 * @param restartPolicies by ID, those of the containers that must not start by themselves meanwhile
 */
public record PendingRestore(
    String backup, Map<String, DataSource> places, Map<String, String> restartPolicies) {
  public static final String SUBJECT = "restoring";

  public static Optional<PendingRestore> of(StackContext context) {
    return context
        .inventory()
        .note(context.project(), SUBJECT)
        .map(Note::content)
        .map(json ->
            new PendingRestore(
                json.path("backup").asText(),
                json.path("places")
                    .propertyStream()
                    .collect(
                        Collectors.toMap(
                            Map.Entry::getKey, place -> DataSource.from(place.getValue()))),
                Json.stringMap(json.path("restart"))));
  }

  public ObjectNode toJson() {
    ObjectNode json =
        Json.object().put("backup", backup).set("restart", Json.object(restartPolicies));
    places.forEach(
        (folder, place) -> json.withObjectProperty("places").set(folder, place.toJson()));
    return json;
  }

  Finding finding() {
    return Finding.drift(
        Kind.CHANGED,
        Remedy.START,
        "A restore of backup %s is under way or was interrupted, so the data is incomplete. The next sync finishes it."
            .formatted(backup));
  }
}
