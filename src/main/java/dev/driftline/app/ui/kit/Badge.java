package dev.driftline.app.ui.kit;

import javafx.scene.control.Label;
import org.kordamp.ikonli.feather.Feather;

/** Shows a look's icon and word, and can change to another's. */
public final class Badge extends Label {
  private final Icon icon = new Icon(Feather.CIRCLE);
  private Tone tone = Tone.NEUTRAL;

  public Badge(String... styleClasses) {
    getStyleClass().add("badge");
    getStyleClass().addAll(styleClasses);
    setGraphic(icon);
  }

  public void show(Look look) {
    setText(look.word());
    icon.show(look.icon());
    if (tone != look.tone()) {
      Controls.inState(this, tone.styleClass(), false);
    }
    tone = look.tone();
    Controls.inState(this, tone.styleClass(), true);
  }
}
