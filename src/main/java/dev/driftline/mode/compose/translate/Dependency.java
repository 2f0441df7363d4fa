package dev.driftline.mode.compose.translate;

/** One entry of {@code depends_on}. */
public record Dependency(String service, Condition condition, boolean restart, boolean required) {
  /** What must hold before the dependant starts. */
  public enum Condition {
    STARTED,
    HEALTHY,
    COMPLETED
  }
}
