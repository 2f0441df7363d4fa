package dev.driftline.bench;

import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.layout.Background;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.stage.Stage;

/**
 * The least that a JavaFX program with controls does: one label, in a window of Driftline's size.
 */
final class BareWindow {
  private BareWindow() {}

  public static void main(String[] arguments) {
    Platform.startup(() -> {
      StackPane root = new StackPane(new Label("Driftline"));
      root.setBackground(Background.fill(Color.GREEN));
      Stage stage = new Stage();
      stage.setScene(new Scene(root, 1440, 900));
      stage.show();
    });
  }
}
