package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Controls;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Names beside their values. */
final class Facts extends VBox {
  Facts() {
    getStyleClass().add("facts");
  }

  Facts add(String name, @Nullable String value) {
    if (value != null && !value.isEmpty()) {
      getChildren().add(new HBox(Controls.label(name, "side-name"), Controls.paragraph(value)));
    }
    return this;
  }
}
