package dev.driftline.base;

/**
 * Text that was read as a secret. It prints as a mask, also inside a record, a list or a message,
 * so it can only get out through {@link #reveal}. Masking of text guards what has been revealed.
 */
public record Secret(String reveal) {
  public boolean isEmpty() {
    return reveal.isEmpty();
  }

  @Override
  public String toString() {
    return Shown.MASK;
  }
}
