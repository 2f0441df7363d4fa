package dev.driftline.drift.report;

import dev.driftline.base.Commit;
import dev.driftline.base.Worded;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What git knows about a drifted field.
 *
 * @param service null for a field of a network or volume
 * @param commit the one that last changed its line; null where git holds no such line
 * @param cause null when the last applied commit is not known
 */
public record FieldHistory(
    @Nullable String service,
    String field,
    @Nullable Commit commit,
    @Nullable Cause cause,
    @Nullable String applied) {
  /** Which side changed since the last applied commit. */
  public enum Cause implements Worded {
    FILE,
    HOST,
    BOTH,
    /** Git did not change it, but its value also rests on something that git does not hold. */
    NOT_GIT
  }

  FieldHistory maskedBy(UnaryOperator<String> mask) {
    return new FieldHistory(
        service, field, commit == null ? null : commit.maskedBy(mask), cause, applied);
  }

  public String describe() {
    String blame = commit == null ? "" : "Its line last changed in " + commit.describe() + ".";
    if (cause == null || applied == null) {
      return blame;
    }
    String since = " since " + Commit.abbreviate(applied) + " was applied";
    String why =
        switch (cause) {
          case FILE -> "The file moved on" + since + ".";
          case HOST -> "Someone changed the host" + since + ".";
          case BOTH -> "Both the file and the host changed" + since + ".";
          case NOT_GIT ->
              "Git has not changed this"
                  + since
                  + ": either the host did, or a value from outside git.";
        };
    return (why + " " + blame).strip();
  }
}
