package dev.driftline.drift.fields;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/** Turns a part of the engine's JSON into a value that can be compared. */
public interface Format {
  /** Null for what is not set. */
  @Nullable Value of(JsonNode node);
}
