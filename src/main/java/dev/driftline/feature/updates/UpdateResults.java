package dev.driftline.feature.updates;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.UpdateRules.Step;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What checks have found.
 *
 * @param imageless when each stack that pulls no image, and so has no result, was checked
 * @param facts what registries said of digests, by a key that only {@link RepositoryAnswers} reads
 */
public record UpdateResults(
    List<Update> updates, Map<StackId, Instant> imageless, Map<String, String> facts) {
  public static final UpdateResults NONE = new UpdateResults(List.of(), Map.of(), Map.of());
  private static final int VERSION = 1;

  /**
   * Nothing is lost with a file that is damaged or from a later release: the next check finds it
   * all again.
   */
  static UpdateResults parse(byte[] bytes) {
    try {
      JsonNode json = Json.parse(bytes);
      return json.path("version").asInt() == VERSION
          ? new UpdateResults(
              json.path("updates").valueStream().map(UpdateResults::update).toList(),
              json.path("imageless")
                  .valueStream()
                  .collect(
                      Collectors.toMap(
                          UpdateResults::stack, UpdateResults::checkedAt, (one, _) -> one)),
              Json.stringMap(json.path("facts")))
          : NONE;
    } catch (IOException | DateTimeParseException e) {
      return NONE;
    }
  }

  /** As the commands print it. */
  public static ObjectNode json(Update update) {
    ObjectNode json =
        Json.object()
            .put("stack", update.stack().name())
            .put("host", update.stack().host())
            .put("service", orNull(update.service()))
            .put("image", orNull(update.image()))
            .put("running", orNull(update.running()))
            .put("built_at", Objects.toString(update.built(), null))
            .put("state", update.state().word());
    Stream.of(Step.values()).forEach(step -> json.put(step.word(), update.offers().get(step)));
    return json.put("error", update.error()).put("checked_at", update.checkedAt().toString());
  }

  byte[] bytes() {
    ObjectNode json = Json.object().put("version", VERSION);
    json.putArray("updates")
        .addAll(updates.stream().map(update -> json(update).put("basis", update.basis())).toList());
    imageless.forEach((stack, at) ->
        json.withArrayProperty("imageless")
            .addObject()
            .put("stack", stack.name())
            .put("host", stack.host())
            .put("checked_at", at.toString()));
    return Json.compact(json.set("facts", Json.object(facts))).getBytes(UTF_8);
  }

  private static Update update(JsonNode json) {
    Function<String, String> text = key -> Json.text(json.path(key));
    return new Update(
        stack(json),
        text.apply("service"),
        text.apply("image"),
        text.apply("running"),
        RepositoryAnswers.date(text.apply("built_at")).orElse(null),
        Stream.of(Step.values())
            .filter(step -> json.hasNonNull(step.word()))
            .collect(Collectors.toMap(step -> step, step -> text.apply(step.word()))),
        orNull(text.apply("error")),
        checkedAt(json),
        text.apply("basis"));
  }

  private static StackId stack(JsonNode json) {
    return new StackId(Json.text(json.path("stack")), Json.text(json.path("host")));
  }

  private static Instant checkedAt(JsonNode json) {
    return Instant.parse(Json.text(json.path("checked_at")));
  }

  private static @Nullable String orNull(String text) {
    return text.isEmpty() ? null : text;
  }
}
