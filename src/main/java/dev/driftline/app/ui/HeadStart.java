package dev.driftline.app.ui;

import java.util.concurrent.Executor;

/**
 * Stands in for the window's thread until that exists, so that the workspace opens while JavaFX
 * starts. The view models need no toolkit, only that one thread at a time works on them.
 */
final class HeadStart implements Executor {
  private final Executor window;
  private boolean over;

  HeadStart(Executor window) {
    this.window = window;
  }

  @Override
  public synchronized void execute(Runnable work) {
    if (over) {
      window.execute(work);
    } else {
      work.run();
    }
  }

  /** Call it on the window's thread, before that touches a view model. */
  synchronized void end() {
    over = true;
  }
}
