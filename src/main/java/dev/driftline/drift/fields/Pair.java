package dev.driftline.drift.fields;

import dev.driftline.base.Globs;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.Remedy;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The two sides of one field, and the default that stands in for a side that is not set. */
public record Pair(@Nullable Value declared, @Nullable Value live, @Nullable Value fallback) {
  private static final Value NOT_SET = Value.none("");

  boolean matches() {
    return wanted().meaning().equals(found().meaning());
  }

  /**
   * Null when there is nothing to say: neither side goes beyond the default.
   *
   * @param caveat why a difference would not be drift
   */
  public @Nullable FieldComparison judge(
      String field,
      @Nullable Origin origin,
      Supplier<Optional<String>> caveat,
      Supplier<Remedy> remedy) {
    if (matches()) {
      boolean worthShowing =
          declared != null && (origin != null || fallback == null || !declared.equals(fallback));
      return worthShowing ? row(field, Verdict.MATCHES, Remedy.NONE, origin, null) : null;
    }
    Optional<String> doubt = Optional.ofNullable(found().doubt()).or(this::masked).or(caveat);
    return doubt.isPresent()
        ? row(field, Verdict.NOT_COMPARED, Remedy.NONE, origin, doubt.get())
        : row(field, Verdict.DIFFERS, remedy.get(), origin, null);
  }

  private Value wanted() {
    return declared == null ? Objects.requireNonNullElse(fallback, NOT_SET) : declared;
  }

  private Value found() {
    return live == null ? Objects.requireNonNullElse(fallback, NOT_SET) : live;
  }

  /** A snapshot holds a mask where a secret was. What is around the mask can still differ. */
  private Optional<String> masked() {
    boolean hidden = couldBe(found(), wanted()) || (declared == null && couldBe(wanted(), found()));
    return hidden ? Optional.of("The snapshot masks this value.") : Optional.empty();
  }

  private static boolean couldBe(Value masked, Value other) {
    return masked.meaning().contains(Shown.MASK)
        && !other.meaning().isEmpty()
        && (masked.text().equals(Shown.MASK)
            || Globs.matches(masked.meaning().replace(Shown.MASK, "*"), other.meaning()));
  }

  private FieldComparison row(
      String field,
      Verdict verdict,
      Remedy remedy,
      @Nullable Origin origin,
      @Nullable String note) {
    Value actual = verdict == Verdict.MATCHES && live == null ? declared : live;
    return new FieldComparison(
        field,
        declared == null ? null : declared.shown(),
        actual == null || actual.doubt() != null ? null : actual.shown(),
        verdict,
        remedy,
        origin,
        note);
  }
}
