package dev.driftline.app.ui.state;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Lets each host have one read at a time. What is asked for meanwhile makes one more. */
final class Rereads {
  private final Set<String> underWay = new HashSet<>();

  /** Whether any who asked meanwhile wanted the whole host read. */
  private final Map<String, Boolean> askedAgain = new HashMap<>();

  /** {@code read} is told whether to read the whole host, and must run the action when it ends. */
  void ask(String host, boolean whole, BiConsumer<Boolean, Runnable> read) {
    if (!underWay.add(host)) {
      askedAgain.merge(host, whole, Boolean::logicalOr);
      return;
    }
    read.accept(
        whole,
        () -> {
          underWay.remove(host);
          Boolean again = askedAgain.remove(host);
          if (again != null) {
            ask(host, again, read);
          }
        });
  }
}
