package dev.driftline.drift.fields;

import dev.driftline.base.Shown;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One side of a field, normalised.
 *
 * @param text for a person, in Compose's terms
 * @param meaning what is compared; empty when the value is as good as none
 * @param doubt why it cannot be compared, if so
 */
public record Value(String text, String meaning, boolean secret, @Nullable String doubt) {
  public static Value of(String text) {
    return of(text, "=" + text);
  }

  public static Value of(String text, String meaning) {
    return new Value(text, meaning, false, null);
  }

  /** Set, but to nothing: unlike an absent value, it overrides a default. */
  public static Value none(String text) {
    return of(text, "");
  }

  public static Value unreadable(String why) {
    return new Value("(unknown)", "?", false, why);
  }

  /** Null when there are no items. */
  public static @Nullable Value listing(Stream<String> items) {
    return listing(items.toList());
  }

  public static @Nullable Value listing(List<String> all) {
    return all.isEmpty() ? null : of(String.join(", ", all), String.join("\0", all));
  }

  public static @Nullable Value unordered(Stream<String> items) {
    return listing(items.distinct().sorted());
  }

  public Value asSecret(boolean isSecret) {
    return new Value(text, meaning, isSecret, doubt);
  }

  public Shown shown() {
    return secret ? Shown.of(text).maskedAs(Shown.MASK) : Shown.of(text);
  }

  /** Spelled out, as a record's own takes milliseconds to link. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Value value
        && text.equals(value.text)
        && meaning.equals(value.meaning)
        && secret == value.secret
        && Objects.equals(doubt, value.doubt);
  }

  @Override
  public int hashCode() {
    return meaning.hashCode();
  }

  @Override
  public String toString() {
    return "a value"; // it may be a secret
  }
}
