package dev.driftline.actual.backup;

import java.util.function.BooleanSupplier;
import java.util.function.LongConsumer;

/** Follows a copy. */
public record Progress(LongConsumer bytes, BooleanSupplier cancelled) {
  public static final Progress NONE = new Progress(_ -> {}, () -> false);
}
