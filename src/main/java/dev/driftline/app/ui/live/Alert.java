package dev.driftline.app.ui.live;

import dev.driftline.base.StackId;
import java.util.List;
import java.util.stream.Collectors;

/** What is newly wrong with one stack. */
record Alert(StackId stack, List<Cause> causes) {
  private static final int NAMED = 3;

  boolean degraded() {
    return causes.stream().anyMatch(cause -> cause.what().equals(Cause.DEGRADED));
  }

  String title() {
    return stack + (degraded() ? " is degraded" : " has drifted");
  }

  String text() {
    return causes.stream().limit(NAMED).map(Cause::words).collect(Collectors.joining("\n"))
        + (causes.size() > NAMED ? "\nand " + (causes.size() - NAMED) + " more" : "");
  }

  List<String> path() {
    String service = causes.getFirst().service();
    return service.isEmpty()
        ? List.of(stack.host(), stack.name())
        : List.of(stack.host(), stack.name(), service);
  }
}
