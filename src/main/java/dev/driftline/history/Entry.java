package dev.driftline.history;

import dev.driftline.model.Worded;
import dev.driftline.report.StackId;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One sync of one stack on one host.
 *
 * @param id counts up within one state folder
 * @param restorePoint names the configuration and images that it left running; null if it left the
 *     stack in no state to return to
 */
public record Entry(
    long id,
    Start start,
    Outcome outcome,
    @Nullable Instant endedAt,
    String message,
    List<Line> operations,
    List<DeployedImage> images,
    @Nullable String restorePoint) {

  /**
   * What is known before the first operation runs.
   *
   * @param workspace the workspace file's path
   * @param services those that it was narrowed to; empty for the whole stack
   * @param commit null unless the stack comes from git
   * @param returnsTo the entry that a rollback went back to
   */
  public record Start(
      String workspace,
      StackId stack,
      Purpose purpose,
      List<String> services,
      String who,
      Instant at,
      @Nullable String commit,
      @Nullable Long returnsTo) {}

  /** One operation, in the plan's own words, and how it ended. */
  public record Line(String action, String target, String reason, String state) {}

  /** What the operator asked for. */
  public enum Purpose implements Worded {
    SYNC,
    REDEPLOY,
    ROLLBACK,
    DOWN
  }

  /** How it ended. */
  public enum Outcome implements Worded {
    SUCCEEDED,
    /** Every operation ran, and drift remains. */
    PARTIAL,
    FAILED,
    /** It is still running, or Driftline was killed. */
    UNFINISHED
  }

  public StackId stack() {
    return start.stack();
  }

  public boolean restorable() {
    return restorePoint != null;
  }

  /** Such as {@code rollback to 4} or {@code redeploy of web}. */
  public String title() {
    return start.purpose().word()
        + (start.returnsTo() == null ? "" : " to " + start.returnsTo())
        + (start.services().isEmpty() ? "" : " of " + String.join(", ", start.services()));
  }

  /** Such as {@code 1 pull, 2 recreate}. */
  public String totals() {
    return operations.stream()
        .collect(Collectors.groupingBy(Line::action, LinkedHashMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .map(total -> total.getValue() + " " + total.getKey())
        .collect(Collectors.joining(", "));
  }

  /** When it started, on this desk's clock. */
  public String localTime() {
    return java.time.format.DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
        .format(start.at().atZone(java.time.ZoneId.systemDefault()));
  }
}
