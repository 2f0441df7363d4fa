package dev.driftline.app.ui.kit;

import dev.driftline.base.Worded;

/** A colour, named by its meaning. The style sheet maps each to the theme's colours. */
public enum Tone implements Worded {
  SUCCESS,
  WARNING,
  DANGER,
  ACCENT,
  NEUTRAL;

  public String styleClass() {
    return "tone-" + word();
  }
}
