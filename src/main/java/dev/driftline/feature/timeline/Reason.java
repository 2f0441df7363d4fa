package dev.driftline.feature.timeline;

import dev.driftline.base.Ages;
import dev.driftline.base.Worded;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * When and how something changed, as far as there is evidence.
 *
 * @param exact false if {@code at} is only when the change was found, and it happened earlier
 * @param side null where nothing shows which one moved
 * @param detail sentences for the operator, masked
 * @param entry the sync in the history that made the change
 */
public record Reason(
    Instant at,
    boolean exact,
    @Nullable Side side,
    @Nullable Cause cause,
    String detail,
    @Nullable Integer exitCode,
    @Nullable Long entry) {
  private static final int LONGEST_DETAIL = 600;

  public Reason {
    at = at.truncatedTo(ChronoUnit.MILLIS);
    detail =
        detail.length() > LONGEST_DETAIL
            ? detail.substring(0, LONGEST_DETAIL - 1) + "…"
            : detail.strip();
  }

  /** Which of the two moved. */
  public enum Side implements Worded {
    DESIRED,
    ACTUAL
  }

  /** What made the change. */
  public enum Cause implements Worded {
    COMMIT,
    FILE,
    UPDATE,
    REPLACEMENT,
    REMOVAL,
    EXIT,
    OUT_OF_MEMORY,
    CRASH_LOOP,
    SYNC
  }

  /** With no side and no cause. */
  public static Reason plain(Instant at, String detail) {
    return new Reason(at, true, null, null, detail, null, null);
  }

  public Reason withDetail(String other) {
    return new Reason(at, exact, side, cause, other, exitCode, entry);
  }

  /** For a drift card. */
  public String since() {
    String moved =
        switch (side) {
          case DESIRED -> "The files changed.";
          case ACTUAL -> "The host changed.";
          case null -> "Nothing shows which side moved.";
        };
    return ((exact ? "Since " : "Since before ") + Ages.localTime(at) + ". " + moved + " " + detail)
        .strip();
  }
}
