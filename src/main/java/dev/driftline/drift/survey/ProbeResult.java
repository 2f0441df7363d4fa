package dev.driftline.drift.survey;

import dev.driftline.base.Worded;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a resolver really answered, beside what it should have.
 *
 * @param answer addresses in the order in which they came
 */
public record ProbeResult(
    String name,
    Outcome outcome,
    List<String> expected,
    List<String> answer,
    @Nullable String note) {
  /** How the two relate. Order counts only for a nearest name. */
  public enum Outcome implements Worded {
    MATCHES,
    DIFFERS,
    /** It resolves, but not to anything that Driftline knows, as a public name does. */
    OUTSIDE,
    /** Nothing holds the name, and nothing answered. */
    UNRESOLVED,
    /** What to expect cannot be told, as a host could not be read. */
    UNKNOWN
  }
}
