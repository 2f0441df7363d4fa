package dev.driftline.app.ui;

import dev.driftline.app.ui.kit.Lazy;
import java.util.function.Supplier;
import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;

/** A view that fills the window, with a tab in the top bar. {@link Shell} lists them. */
record TopLevelView(String title, Ikon icon, Supplier<Node> node) {
  TopLevelView {
    node = new Lazy<>(node); // made when it is first shown
  }
}
