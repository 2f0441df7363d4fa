package dev.driftline.ui.overview;

import dev.driftline.ui.kit.Controls;
import dev.driftline.ui.kit.Look;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/**
 * A name with a flag beside it. Short of room, the flag gives up its word before the name is cut.
 */
final class FlaggedName extends Region {
  private static final double GAP = 8;

  private final Label name;
  private final Label inFull;
  private final Label iconOnly;

  FlaggedName(Label name, Look flag) {
    this.name = name;
    inFull = Controls.styled(flag.pill(), "flag");
    iconOnly = Controls.explained(Controls.styled(flag.pill(), "flag", "icon-only"), flag.word());
    getChildren().addAll(name, inFull, iconOnly);
    setMinWidth(0);
  }

  @Override
  protected double computePrefWidth(double height) {
    return snapSizeX(name.prefWidth(-1)) + GAP + snapSizeX(inFull.prefWidth(-1));
  }

  @Override
  protected double computePrefHeight(double width) {
    return Math.max(name.prefHeight(-1), inFull.prefHeight(-1));
  }

  @Override
  protected void layoutChildren() {
    boolean roomy = getWidth() >= computePrefWidth(-1);
    inFull.setVisible(roomy);
    iconOnly.setVisible(!roomy);
    Label flag = roomy ? inFull : iconOnly;
    double flagWidth = snapSizeX(flag.prefWidth(-1));
    double nameWidth =
        Math.max(0, Math.min(getWidth() - GAP - flagWidth, snapSizeX(name.prefWidth(-1))));
    layoutInArea(name, 0, 0, nameWidth, getHeight(), 0, HPos.LEFT, VPos.CENTER);
    layoutInArea(flag, nameWidth + GAP, 0, flagWidth, getHeight(), 0, HPos.LEFT, VPos.CENTER);
  }
}
