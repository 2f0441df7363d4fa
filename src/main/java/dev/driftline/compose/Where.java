package dev.driftline.compose;

import dev.driftline.model.InputException;
import org.jspecify.annotations.Nullable;

/** An attribute's path, for messages. */
record Where(@Nullable Where parent, String key) {
  static final Where TOP = new Where(null, "");

  Where then(String next) {
    return new Where(this, next);
  }

  /** {@code problem} continues a sentence whose subject is the attribute. */
  InputException fault(Node node, String problem) {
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
