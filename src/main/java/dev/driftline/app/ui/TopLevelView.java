package dev.driftline.app.ui;

import dev.driftline.app.ui.kit.Lazy;
import java.util.function.Supplier;
import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;

/** A view that fills the window, with a tab in the top bar. {@link Shell} lists them. */
final class TopLevelView {
  private final String title;
  private final Ikon icon;
  private final Supplier<Node> content;

  TopLevelView(String title, Ikon icon, Supplier<Node> make) {
    this.title = title;
    this.icon = icon;
    content = new Lazy<>(make);
  }

  String title() {
    return title;
  }

  Ikon icon() {
    return icon;
  }

  /** Made when it is first shown. */
  Node content() {
    return content.get();
  }
}
