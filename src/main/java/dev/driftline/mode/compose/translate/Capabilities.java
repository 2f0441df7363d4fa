package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.util.List;
import java.util.Locale;

/** Linux capabilities, as Docker's own client spells them. */
public final class Capabilities {
  private Capabilities() {}

  /** Upper case with the {@code CAP_} prefix, sorted, each once. */
  public static List<String> normalise(JsonNode names) {
    return Json.strings(names).stream()
        .map(name -> name.toUpperCase(Locale.ROOT))
        .map(name -> name.equals("ALL") || name.startsWith("CAP_") ? name : "CAP_" + name)
        .distinct()
        .sorted()
        .toList();
  }
}
