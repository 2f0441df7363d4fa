package dev.driftline.cli;

import java.util.concurrent.CompletableFuture;

/**
 * Turns Ctrl-C, or a request to terminate, into a cancellation, and holds the exit until closed.
 */
final class Interrupt implements AutoCloseable {
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private final Thread hook;
  private volatile boolean requested;

  Interrupt(Terminal terminal) {
    hook =
        new Thread(
            () -> {
              requested = true;
              terminal.tell("\nCancelling. Waiting for the step under way to be undone.");
              closed.join();
            },
            "cancel");
  }

  /** Until this is called there is nothing to undo, and Ctrl-C exits at once. */
  void arm() {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  boolean requested() {
    return requested;
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException expected) {
      // The hook is running, and ends on the next line.
    }
    closed.complete(true);
  }
}
