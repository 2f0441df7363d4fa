package dev.driftline.feature.history;

import dev.driftline.base.Ages;
import dev.driftline.base.StackId;
import dev.driftline.base.Worded;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Goal;
import dev.driftline.mode.api.DeployedImage;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One sync of one stack on one host.
 *
 * @param id counts up within one state folder
 * @param restorePoint names the configuration and images that it left running; null if it left the
 *     stack in no state to return to
 * @param before what ran just before it; null if nothing did, or an earlier release made the entry
 */
public record Entry(
    long id,
    Start start,
    Outcome outcome,
    @Nullable Instant endedAt,
    String message,
    List<Line> operations,
    List<DeployedImage> images,
    @Nullable String restorePoint,
    @Nullable State before) {

  /**
   * What is known before the first operation runs.
   *
   * @param workspace the workspace file's path
   * @param services those that it was narrowed to; empty for the whole stack
   * @param commit null unless the stack comes from git
   * @param returnsTo where a rollback went back to
   */
  public record Start(
      String workspace,
      StackId stack,
      Purpose purpose,
      List<String> services,
      String who,
      Instant at,
      @Nullable String commit,
      Goal.@Nullable Rollback returnsTo) {}

  /** One operation, in the plan's own words, and how it ended. */
  public record Line(String action, String target, String reason, String state) {
    /** Whether it changes the stack, and does not only prepare for a change. */
    public boolean changesStack() {
      return Stream.of(Action.RUN, Action.PULL, Action.BUILD, Action.BACKUP)
          .noneMatch(other -> other.word().equals(action));
    }
  }

  /** What the operator asked for. */
  public enum Purpose implements Worded {
    SYNC,
    REDEPLOY,
    ROLLBACK,
    DOWN,
    BACKUP,
    RESTORE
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

  public boolean changedStack() {
    return operations.stream()
        .anyMatch(line -> line.changesStack() && line.state().equals(StepState.DONE.word()));
  }

  /** One that was killed has not recorded how its steps ended. */
  public boolean mayHaveBackedUp() {
    return operations.stream()
        .anyMatch(line ->
            line.action().equals(Action.BACKUP.word())
                && (outcome == Outcome.UNFINISHED || line.state().equals(StepState.DONE.word())));
  }

  /** The ID of the backup that it made, if it made one. */
  public String backupId() {
    return backupId(start, id);
  }

  public static String backupId(Start start, long id) {
    return DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss", Locale.ROOT)
            .format(start.at().atZone(ZoneOffset.UTC))
        + "-"
        + id;
  }

  public boolean restorable() {
    return restorePoint != null;
  }

  /** What it left running, if that can be returned to. */
  public @Nullable State after() {
    return restorePoint == null ? null : new State(restorePoint, images, start.commit());
  }

  /** Such as {@code rollback to 4}, {@code rollback of 4} or {@code redeploy of web}. */
  public String title() {
    Goal.Rollback target = start.returnsTo();
    return start.purpose().word()
        + (target == null ? "" : (target.before() ? " of " : " to ") + target.entry())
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

  /** For a rollback: the entry to whose result it went back. */
  public @Nullable Long returnsTo() {
    return start.returnsTo() instanceof Goal.Rollback(long entry, boolean undoing) && !undoing
        ? entry
        : null;
  }

  /** For a rollback: the entry before which it went back. */
  public @Nullable Long undoes() {
    return start.returnsTo() instanceof Goal.Rollback(long entry, boolean undoing) && undoing
        ? entry
        : null;
  }

  /** When it started, on this computer's clock. */
  public String localTime() {
    return Ages.localTime(start.at());
  }
}
