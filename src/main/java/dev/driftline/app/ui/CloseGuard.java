package dev.driftline.app.ui;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.sync.SyncViewModel;
import javafx.stage.Stage;

/** Keeps the window from closing on a sync that is half done. */
final class CloseGuard {
  private final Stage stage;

  private final Prompts prompts;
  private boolean asking;
  private boolean closeWhenEnded;

  private CloseGuard(Stage stage, Prompts prompts) {
    this.stage = stage;

    this.prompts = prompts;
  }

  static void install(Stage stage, SyncViewModel sync, Prompts prompts) {
    CloseGuard guard = new CloseGuard(stage, prompts);
    stage.setOnCloseRequest(event ->
        sync.activity()
            .getValue()
            .ifPresent(running -> {
              event.consume();
              guard.ask(running);
            }));
    sync.activity()
        .subscribe((_, now) -> {
          if (now.isEmpty()) {
            guard.ended(sync.succeeded());
          }
        });
  }

  private void ask(SyncViewModel.Activity running) {
    asking = true;
    closeWhenEnded = false;
    prompts.ask(
        "A sync is still running",
        "Closing now would leave "
            + running.subject()
            + " half changed. Cancelling undoes what has not settled, and skips the rest. "
            + "After a failure the window stays open, to show what happened.",
        "Keep the window open",
        new Prompts.Answer("Cancel the sync", running.cancel(), Styles.DANGER),
        new Prompts.Answer("Close when it ends", () -> closeWhenEnded = true, Styles.ACCENT));
  }

  private void ended(boolean succeeded) {
    if (asking) {
      prompts.dismiss();
    }
    if (closeWhenEnded && succeeded) {
      stage.close();
    }
    asking = false;
    closeWhenEnded = false;
  }
}
