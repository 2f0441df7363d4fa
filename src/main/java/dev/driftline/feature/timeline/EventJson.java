package dev.driftline.feature.timeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.Worded;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An event as it is stored, printed and posted. Keys may be added, never changed. */
public final class EventJson {
  private EventJson() {}

  public static ObjectNode document(List<Event> events) {
    return Json.object().put("schema", 1).set("events", Json.array(events, EventJson::write));
  }

  public static ObjectNode write(Event event) {
    ObjectNode json =
        Json.object()
            .put("at", event.at().toString())
            .put("stack", event.stack())
            .put("host", event.host())
            .put("service", event.service())
            .put("change", event.change().word());
    json.set("fields", Json.array(event.fields()));
    json.setAll(write(event.reason()));
    return json.put("condition", word(event.after()))
        .put("until", Objects.toString(event.until(), null))
        .put("alert", event.alert().word());
  }

  public static Event read(JsonNode json) {
    return new Event(
        required(Change.class, json.path("change")),
        json.path("stack").textValue(),
        json.path("host").textValue(),
        json.path("service").textValue(),
        Json.strings(json.path("fields")),
        reason(json),
        constant(Condition.class, json.path("condition")),
        json.hasNonNull("until") ? Instant.parse(json.path("until").asText()) : null,
        Objects.requireNonNullElse(
            constant(Event.Alert.class, json.path("alert")), Event.Alert.NONE));
  }

  static ObjectNode write(Reason reason) {
    return Json.object()
        .put("at", reason.at().toString())
        .put("exact", reason.exact())
        .put("side", word(reason.side()))
        .put("cause", word(reason.cause()))
        .put("detail", reason.detail())
        .put("exit_code", reason.exitCode())
        .put("entry", reason.entry());
  }

  static Reason reason(JsonNode json) {
    return new Reason(
        Instant.parse(json.path("at").asText()),
        json.path("exact").asBoolean(true),
        constant(Reason.Side.class, json.path("side")),
        constant(Reason.Cause.class, json.path("cause")),
        Json.text(json.path("detail")),
        json.hasNonNull("exit_code") ? json.path("exit_code").asInt() : null,
        json.hasNonNull("entry") ? json.path("entry").asLong() : null);
  }

  static <T extends Enum<T>> T required(Class<T> type, JsonNode word) {
    return Enum.valueOf(type, word.asText().toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  private static <T extends Enum<T>> @Nullable T constant(Class<T> type, JsonNode word) {
    return word.isTextual() ? required(type, word) : null;
  }

  private static @Nullable String word(@Nullable Worded constant) {
    return constant == null ? null : constant.word();
  }
}
