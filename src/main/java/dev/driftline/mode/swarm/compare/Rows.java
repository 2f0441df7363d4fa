package dev.driftline.mode.swarm.compare;

import dev.driftline.base.Origin;
import dev.driftline.drift.fields.Pair;
import dev.driftline.drift.fields.Value;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Judges the two sides of a swarm's fields, which have no image behind them to give defaults. */
final class Rows {
  private Rows() {}

  static FieldComparison of(
      String field,
      @Nullable String wanted,
      @Nullable String found,
      Remedy remedy,
      @Nullable Origin origin) {
    return Objects.requireNonNull(
        new Pair(
                wanted == null ? null : Value.of(wanted),
                found == null ? null : Value.of(found),
                null)
            .judge(field, origin, Optional::empty, () -> remedy));
  }

  /** The keys of both sides, in order. */
  static Set<String> keys(Map<String, ?> one, Map<String, ?> other) {
    Set<String> keys = new TreeSet<>(one.keySet());
    keys.addAll(other.keySet());
    return keys;
  }
}
