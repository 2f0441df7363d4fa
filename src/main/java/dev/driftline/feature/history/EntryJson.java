package dev.driftline.feature.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.secrets.Secrets;
import dev.driftline.mode.api.DeployedImage;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An entry as the store keeps it and as it is exported. Keys may be added, never changed. */
public final class EntryJson {
  private EntryJson() {}

  /** The export of some entries. */
  public static ObjectNode document(List<Entry> entries) {
    ObjectNode document = Json.object().put("schema", 1);
    document.set("entries", Json.array(entries, EntryJson::write));
    return document;
  }

  static ObjectNode write(Entry entry) {
    Entry.Start start = entry.start();
    ObjectNode json =
        Json.object()
            .put("id", entry.id())
            .put("workspace", start.workspace())
            .put("stack", start.stack().name())
            .put("host", start.stack().host())
            .put("kind", start.purpose().word())
            .put("returns_to", entry.returnsTo())
            .put("undoes", entry.undoes())
            .put("who", start.who())
            .put("started_at", start.at().toString())
            .put("ended_at", entry.endedAt() == null ? null : entry.endedAt().toString())
            .put("commit", start.commit())
            .put("outcome", entry.outcome().word())
            .put("message", entry.message())
            .put("restore_point", entry.restorePoint());
    json.set("services", Json.array(start.services()));
    ArrayNode operations = json.putArray("operations");
    for (Entry.Line line : entry.operations()) {
      operations
          .addObject()
          .put("action", line.action())
          .put("target", line.target())
          .put("reason", line.reason())
          .put("state", line.state());
    }
    json.set("images", write(entry.images()));
    State before = entry.before();
    return before == null
        ? json.putNull("before")
        : json.set(
            "before",
            Json.object()
                .put("restore_point", before.point())
                .put("commit", before.commit())
                .set("images", write(before.images())));
  }

  private static ArrayNode write(List<DeployedImage> images) {
    ArrayNode json = Json.array();
    for (DeployedImage image : images) {
      json.addObject()
          .put("service", image.service())
          .put("reference", image.reference())
          .put("id", image.id())
          .put("digest", image.digest());
    }
    return json;
  }

  /** Its free text is masked again, since it may have been written under narrower rules. */
  public static Entry read(long id, JsonNode json, Secrets secrets) {
    String ended = json.path("ended_at").textValue();
    JsonNode before = json.path("before");
    return new Entry(
        id,
        new Entry.Start(
            text(json, "workspace"),
            new StackId(text(json, "stack"), text(json, "host")),
            Entry.Purpose.valueOf(text(json, "kind").toUpperCase(Locale.ROOT)),
            Json.strings(json.path("services")),
            text(json, "who"),
            Instant.parse(text(json, "started_at")),
            json.path("commit").textValue(),
            target(json)),
        Entry.Outcome.valueOf(text(json, "outcome").toUpperCase(Locale.ROOT)),
        ended == null ? null : Instant.parse(ended),
        secrets.text(text(json, "message")),
        json.path("operations")
            .valueStream()
            .map(line ->
                new Entry.Line(
                    text(line, "action"),
                    secrets.text(text(line, "target")),
                    secrets.text(text(line, "reason")),
                    text(line, "state")))
            .toList(),
        images(json),
        json.path("restore_point").textValue(),
        before.isObject()
            ? new State(
                text(before, "restore_point"), images(before), before.path("commit").textValue())
            : null);
  }

  private static Goal.@Nullable Rollback target(JsonNode json) {
    if (json.path("undoes").isNumber()) {
      return Goal.Rollback.undoing(json.path("undoes").asLong());
    }
    return json.path("returns_to").isNumber()
        ? Goal.Rollback.to(json.path("returns_to").asLong())
        : null;
  }

  private static List<DeployedImage> images(JsonNode holder) {
    return holder
        .path("images")
        .valueStream()
        .map(image ->
            new DeployedImage(
                text(image, "service"),
                text(image, "reference"),
                image.path("id").textValue(),
                image.path("digest").textValue()))
        .toList();
  }

  private static String text(JsonNode json, String key) {
    return Json.text(json.path(key));
  }
}
