package dev.driftline.base;

import org.jspecify.annotations.Nullable;

/** A value on its way to the operator. It prints masked; only {@link #reveal} gives the secret. */
public final class Shown {
  /** Stands for a secret in all output, and in the values that a snapshot holds. */
  public static final String MASK = "(secret)";

  private final String plain;
  private final String text;

  private Shown(String plain, String text) {
    this.plain = plain;
    this.text = text;
  }

  public static Shown of(String plain) {
    return new Shown(plain, plain);
  }

  public static @Nullable Shown ofNullable(@Nullable String plain) {
    return plain == null ? null : of(plain);
  }

  public Shown maskedAs(String masked) {
    return masked.equals(text) ? this : new Shown(plain, masked);
  }

  public String text() {
    return text;
  }

  public boolean isMasked() {
    return !text.equals(plain);
  }

  public String reveal() {
    return plain;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shown shown && plain.equals(shown.plain) && text.equals(shown.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
