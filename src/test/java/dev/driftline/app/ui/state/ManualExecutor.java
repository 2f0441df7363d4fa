package dev.driftline.app.ui.state;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;

/** An executor that runs nothing until a test says so. */
public final class ManualExecutor implements Executor {
  private final Deque<Runnable> waiting = new ArrayDeque<>();

  @Override
  public void execute(Runnable work) {
    waiting.addLast(work);
  }

  public void runOldest() {
    waiting.removeFirst().run();
  }

  public void runNewest() {
    waiting.removeLast().run();
  }

  public void runAll() {
    while (!waiting.isEmpty()) {
      runOldest();
    }
  }
}
