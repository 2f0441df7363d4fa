package dev.driftline.ui.state;

import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;

/** Lets each host have one read at a time. What is asked for meanwhile makes one more. */
final class Rereads {
  private final Set<String> underWay = new HashSet<>();
  private final Set<String> askedAgain = new HashSet<>();

  /** {@code read} must run the given action when it has ended. */
  void ask(String host, Consumer<Runnable> read) {
    if (!underWay.add(host)) {
      askedAgain.add(host);
      return;
    }
    read.accept(() -> {
      underWay.remove(host);
      if (askedAgain.remove(host)) {
        ask(host, read);
      }
    });
  }
}
