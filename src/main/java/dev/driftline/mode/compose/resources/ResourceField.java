package dev.driftline.mode.compose.resources;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.drift.fields.Format;
import dev.driftline.drift.fields.JsonField;
import dev.driftline.drift.fields.Value;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field of a network or volume.
 *
 * @param read takes the create request or the inspect output, and gives values by key
 * @param caveat takes a key and whether it is declared, and says why a difference is not drift
 */
public record ResourceField(
    String name,
    Function<JsonNode, Map<String, Value>> read,
    @Nullable Value fallback,
    BiFunction<String, Boolean, Optional<String>> caveat) {
  static ResourceField of(String name, Function<JsonNode, Map<String, Value>> read) {
    return new ResourceField(name, read, null, (key, declared) -> Optional.empty());
  }

  static ResourceField single(String name, String place, Format format) {
    return of(name, JsonField.whole(place, format)::read);
  }

  /** The entries of whichever of {@code places} is there. */
  static ResourceField mapping(String name, Predicate<String> compared, String... places) {
    return of(
        name,
        json ->
            Stream.of(places)
                .flatMap(place -> json.at(place).propertyStream())
                .filter(entry -> compared.test(entry.getKey()))
                .collect(
                    Collectors.toMap(Map.Entry::getKey, e -> Value.of(Json.text(e.getValue())))));
  }

  ResourceField orElse(String text) {
    return new ResourceField(name, read, Value.of(text), caveat);
  }

  ResourceField unless(BiFunction<String, Boolean, Optional<String>> reason) {
    return new ResourceField(name, read, fallback, reason);
  }
}
