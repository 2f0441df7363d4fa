package dev.driftline.desired.workspace;

import dev.driftline.base.Hold;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a stack's {@code holds}. A host's own add to those of the whole stack. */
final class HoldReading {
  private HoldReading() {}

  static List<Hold> read(List<Section> layers) {
    Map<String, Hold> holds = new LinkedHashMap<>();
    layers.forEach(
        layer -> layer.entries("holds").forEach(entry -> holds.put(entry.key(), hold(entry))));
    return List.copyOf(holds.values());
  }

  private static Hold hold(Setting entry) {
    Section keys = Section.of(entry, List.of("reason", "until"));
    Setting reason =
        keys.get("reason")
            .orElseThrow(() -> entry.fault("a hold needs \"reason\": why it is there."));
    Setting until =
        keys.get("until")
            .orElseThrow(() -> entry.fault("a hold needs \"until\": when it expires."));
    return new Hold(
        entry.key(),
        reason.text(),
        Hold.time(until.text())
            .orElseThrow(() -> until.mustBe("a time with its zone, such as 2027-01-31T18:00Z")));
  }
}
