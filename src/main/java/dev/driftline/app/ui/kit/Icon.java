package dev.driftline.app.ui.kit;

import javafx.scene.text.Font;
import javafx.scene.text.Text;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.feather.FeatherIkonHandler;

/**
 * A glyph of the icon font, sized and coloured as text is. Ikonli's own node writes an inline style
 * at each change, which has JavaFX parse and match its styles anew.
 */
public final class Icon extends Text {
  static {
    Font.loadFont(new FeatherIkonHandler().getFontResource().toExternalForm(), 14);
  }

  private @Nullable Subscription turning;

  public Icon(Ikon glyph) {
    getStyleClass().add("ikonli-font-icon"); // the name by which the theme knows an icon
    setAccessibleText("");
    show(glyph);
  }

  /** The icon for waiting turns. Unknown is a verdict, not a wait, and stands still. */
  public void show(Ikon glyph) {
    setText(Character.toString(glyph.getCode()));
    if (turning != null) {
      turning.unsubscribe();
    }
    turning = glyph.equals(Feather.LOADER) ? Spinners.turn(this) : null;
    Controls.inState(this, "turning", turning != null);
  }
}
