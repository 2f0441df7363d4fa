package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.time.Instant;
import java.time.format.DateTimeParseException;

/** The engine's times. */
public final class Timestamps {
  private Timestamps() {}

  /** An absent or unreadable time is the epoch. */
  public static Instant read(JsonNode time) {
    try {
      return Instant.parse(Json.text(time));
    } catch (DateTimeParseException e) {
      return Instant.EPOCH;
    }
  }
}
