package dev.driftline.desired.compose.tree;

import dev.driftline.base.InputException;
import org.jspecify.annotations.Nullable;

/** An attribute's path, for messages. */
public record Where(@Nullable Where parent, String key) {
  public static final Where TOP = new Where(null, "");

  public Where then(String next) {
    return new Where(this, next);
  }

  /** {@code problem} continues a sentence whose subject is the attribute. */
  public InputException fault(Node node, String problem) {
    boolean ended = problem.endsWith("?") || problem.endsWith(".");
    return new InputException(node.trace().origin(), this + " " + problem + (ended ? "" : "."));
  }

  @Override
  public String toString() {
    if (parent == null) {
      return "the top level";
    }
    return parent.parent() == null ? key : parent + "." + key;
  }
}
