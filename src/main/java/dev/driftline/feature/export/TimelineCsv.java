package dev.driftline.feature.export;

import dev.driftline.base.Json;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.EventJson;
import java.util.List;
import java.util.stream.Collectors;

/** Events as CSV, a row for each, in the manner of {@link HistoryCsv}. */
public final class TimelineCsv {
  private static final List<String> KEYS =
      List.of(
          "at",
          "exact",
          "until",
          "stack",
          "host",
          "service",
          "change",
          "side",
          "fields",
          "cause",
          "exit_code",
          "entry",
          "detail");

  private TimelineCsv() {}

  public static String of(List<Event> events) {
    return events.stream()
        .map(event -> EventJson.write(event).put("fields", String.join(" ", event.fields())))
        .map(json ->
            KEYS.stream()
                .map(key -> HistoryCsv.cell(Json.text(json.path(key))))
                .collect(Collectors.joining(",", "", "\n")))
        .collect(Collectors.joining("", String.join(",", KEYS) + "\n", ""));
  }
}
