package dev.driftline.desired.trust;

import dev.driftline.base.Shown;
import dev.driftline.base.Worded;
import java.util.function.UnaryOperator;

/**
 * A command that a source asks to run on this computer.
 *
 * @param id tells this command, for this purpose and in this source, from any other
 * @param source a folder, or a repository and its ref
 * @param line to be revealed where the operator approves it, as a mask could hide what it does
 */
public record SourceCommand(String id, String source, Purpose purpose, Shown line) {
  /** Why it would run. */
  public enum Purpose implements Worded {
    GENERATOR,
    SECRET,
    BEFORE_SYNC
  }

  public String shortId() {
    return id.substring(0, Math.min(id.length(), 12));
  }

  public SourceCommand maskedBy(UnaryOperator<String> mask) {
    return new SourceCommand(id, source, purpose, line.maskedAs(mask.apply(line.text())));
  }
}
