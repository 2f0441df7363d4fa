package dev.driftline.app.ui;

import java.util.concurrent.Executor;
import javafx.application.Platform;

/**
 * Runs work on the JavaFX thread, or on the caller's until that exists, so that the workspace opens
 * while JavaFX starts. The view models need no toolkit, only that one thread at a time works on
 * them.
 */
final class StartupExecutor implements Executor {
  private boolean started;

  @Override
  public synchronized void execute(Runnable work) {
    if (started) {
      Platform.runLater(work);
    } else {
      work.run();
    }
  }

  /** Call it on the JavaFX thread, before that touches a view model. */
  synchronized void toolkitStarted() {
    started = true;
  }
}
