package dev.driftline.app.ui.kit;

import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.StackPane;

/** Shows more than a question over the window's content. Esc closes it. */
public final class Sheets {
  private Sheets() {}

  /** {@code closed} runs however it goes. The focus then returns to where it was. */
  public static void show(Prompts prompts, Node sheet, Runnable closed) {
    show(prompts, sheet, prompts::dismiss, closed);
  }

  /** For one that may have to ask before it closes. */
  public static void show(Prompts prompts, Node sheet, Runnable escape, Runnable closed) {
    prompts.dismiss();
    Node focused = prompts.getScene().getFocusOwner();
    StackPane scrim = Controls.styled(new StackPane(sheet), "scrim", "with-sheet");
    Controls.onKey(scrim, KeyCode.ESCAPE, escape);
    prompts.getChildren().getFirst().setDisable(true);
    prompts.getChildren().add(scrim);
    scrim
        .parentProperty()
        .subscribe((before, parent) -> {
          closed.run();
          if (focused != null) {
            Platform.runLater(focused::requestFocus);
          }
        });
    sheet.requestFocus();
  }
}
