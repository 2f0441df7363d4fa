package dev.driftline.mode.swarm.compare;

import dev.driftline.base.Globs;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.Remedy;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Judges two texts of one field. */
final class Rows {
  private Rows() {}

  static FieldComparison of(
      String field,
      @Nullable String wanted,
      @Nullable String found,
      Remedy remedy,
      @Nullable Origin origin) {
    Shown desired = Shown.ofNullable(wanted);
    Shown actual = Shown.ofNullable(found);
    if (Objects.equals(wanted, found)) {
      return new FieldComparison(
          field, desired, actual, Verdict.MATCHES, Remedy.NONE, origin, null);
    }
    if (wanted != null && found != null && couldBe(found, wanted)) {
      return new FieldComparison(
          field,
          desired,
          actual,
          Verdict.NOT_COMPARED,
          Remedy.NONE,
          origin,
          "The snapshot masks its value.");
    }
    return new FieldComparison(field, desired, actual, Verdict.DIFFERS, remedy, origin, null);
  }

  /** The keys of both sides, in order. */
  static Set<String> keys(Map<String, String> one, Map<String, String> other) {
    Set<String> keys = new TreeSet<>(one.keySet());
    keys.addAll(other.keySet());
    return keys;
  }

  private static boolean couldBe(String masked, String plain) {
    return masked.contains(Shown.MASK) && Globs.matches(masked.replace(Shown.MASK, "*"), plain);
  }
}
