package dev.driftline.app.cli.output;

import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.base.Worded;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Small pieces of wording that the views share. */
public final class Words {
  private Words() {}

  /** Such as {@code 2 in sync, 1 drifted}, in the enum's order. */
  static <T extends Enum<T> & Worded> String tally(Stream<T> values, String joiner) {
    Map<T, Long> counts =
        values.collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()));
    return counts.entrySet().stream()
        .map(entry -> entry.getValue() + joiner + entry.getKey().word().replace('-', ' '))
        .collect(Collectors.joining(", "));
  }

  /** Quoted where emptiness or an outer space would otherwise be invisible. */
  static Line value(Tone tone, @Nullable Shown value) {
    if (value == null) {
      return Line.of(Tone.QUIET, "(not set)");
    }
    String text = value.text();
    return Line.of(tone, text.isEmpty() || !text.strip().equals(text) ? '"' + text + '"' : text);
  }

  static Line desired(@Nullable Shown value) {
    return Line.of(Tone.QUIET, "desired  ").plus(value(Tone.GOOD, value));
  }

  static Line actual(@Nullable Shown value) {
    return Line.of(Tone.QUIET, "actual   ").plus(value(Tone.BAD, value));
  }

  static Line origin(@Nullable Origin origin) {
    return origin == null ? Line.EMPTY : Line.of(Tone.QUIET, origin.toString());
  }
}
