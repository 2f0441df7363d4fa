package dev.driftline.ui;

import dev.driftline.model.Desk;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.application.Platform;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Opens Driftline's window. */
public final class Window {
  private Window() {}

  /** Blocks until the window is closed. */
  public static void open(Desk desk, @Nullable Path workspaceFile, boolean demo) {
    CompletableFuture<Boolean> closed = new CompletableFuture<>();
    Platform.startup(() -> {
      Stage stage = new Stage();
      stage.setTitle("Driftline");
      stage.setOnHidden(event -> closed.complete(true));
      stage.show();
    });
    closed.join();
  }
}
