package dev.driftline.drift.report;

import dev.driftline.base.Ages;
import dev.driftline.base.Commit;
import dev.driftline.base.Worded;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The commit behind a stack.
 *
 * @param source its name in the workspace
 * @param fetchedAt the last good fetch of the ref; null if it came along with another
 * @param preview whether the ref stands in for the workspace's own
 */
public record Revision(
    String source,
    String address,
    String ref,
    Commit commit,
    State state,
    @Nullable Instant fetchedAt,
    boolean preview) {
  /** How current the commit is. */
  public enum State implements Worded {
    FETCHED,
    OFFLINE,
    /** The fetch failed, and this is the last good commit. */
    STALE
  }

  Revision maskedBy(UnaryOperator<String> mask) {
    return new Revision(source, address, ref, commit.maskedBy(mask), state, fetchedAt, preview);
  }

  /** As in {@code main@1a2b3c4, 3 days ago}. */
  public String describe() {
    return name() + ", " + Ages.since(commit.time());
  }

  /** As in {@code main@1a2b3c4}. */
  public String name() {
    return commit.id().startsWith(ref) ? commit.shortId() : ref + "@" + commit.shortId();
  }
}
