package dev.driftline.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.model.Json;
import dev.driftline.report.StackId;
import dev.driftline.secrets.Secrets;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** An entry as the store keeps it and as it is exported. Keys may be added, never changed. */
public final class EntryJson {
  private EntryJson() {}

  /** The export of some entries. */
  public static ObjectNode document(List<Entry> entries) {
    ObjectNode document = Json.object().put("schema", 1);
    document.putArray("entries").addAll(entries.stream().map(EntryJson::write).toList());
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
            .put("returns_to", start.returnsTo())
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
    ArrayNode images = json.putArray("images");
    for (DeployedImage image : entry.images()) {
      images
          .addObject()
          .put("service", image.service())
          .put("reference", image.reference())
          .put("id", image.id())
          .put("digest", image.digest());
    }
    return json;
  }

  /** Its free text is masked again, since it may have been written under narrower rules. */
  static Entry read(long id, JsonNode json, Secrets secrets) {
    String ended = json.path("ended_at").textValue();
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
            json.path("returns_to").isNumber() ? json.path("returns_to").asLong() : null),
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
        json.path("images")
            .valueStream()
            .map(image ->
                new DeployedImage(
                    text(image, "service"),
                    text(image, "reference"),
                    image.path("id").textValue(),
                    image.path("digest").textValue()))
            .toList(),
        json.path("restore_point").textValue());
  }

  private static String text(JsonNode json, String key) {
    return Json.text(json.path(key));
  }
}
