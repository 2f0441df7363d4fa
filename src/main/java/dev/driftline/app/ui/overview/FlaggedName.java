package dev.driftline.app.ui.overview;

import dev.driftline.app.ui.kit.Badge;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.Subject;
import javafx.geometry.HPos;
import javafx.geometry.VPos;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * A name, with any flag beside it. Short of room, the flag gives up its word before the name is
 * cut.
 */
final class FlaggedName extends Region {
  private static final double GAP = 8;

  private final Icon icon = new Icon(Feather.BOX);
  private final Label name = Controls.styled(new Label("", icon), "name");
  private @Nullable Badge inFull;
  private @Nullable Badge iconOnly;
  private boolean flagged;

  FlaggedName() {
    getChildren().add(name);
    setMinWidth(0);
  }

  void show(Subject subject, @Nullable Look flag) {
    name.setText(subject.name());
    icon.show(Look.typeOf(subject).icon());
    Controls.inState(name, "host", subject instanceof Subject.OfHost);
    Controls.inState(name, "container", subject instanceof Subject.OfContainer);
    flagged = flag != null;
    if (flag != null) {
      if (inFull == null || iconOnly == null) {
        inFull = Controls.rigid(new Badge("pill", "flag"));
        iconOnly = Controls.rigid(new Badge("pill", "flag", "icon-only"));
        getChildren().addAll(inFull, iconOnly);
      }
      inFull.show(flag);
      iconOnly.show(flag);
      Controls.explained(iconOnly, flag.word());
    }
    requestLayout();
  }

  @Override
  protected double computePrefWidth(double height) {
    return snapSizeX(name.prefWidth(-1))
        + (flagged && inFull != null ? GAP + snapSizeX(inFull.prefWidth(-1)) : 0);
  }

  @Override
  protected double computePrefHeight(double width) {
    return Math.max(name.prefHeight(-1), flagged && inFull != null ? inFull.prefHeight(-1) : 0);
  }

  @Override
  protected void layoutChildren() {
    double nameWidth = Math.min(getWidth(), snapSizeX(name.prefWidth(-1)));
    if (inFull != null && iconOnly != null) {
      boolean roomy = getWidth() >= computePrefWidth(-1);
      inFull.setVisible(flagged && roomy);
      iconOnly.setVisible(flagged && !roomy);
      if (flagged) {
        Label flag = roomy ? inFull : iconOnly;
        double flagWidth = snapSizeX(flag.prefWidth(-1));
        nameWidth = Math.max(0, Math.min(getWidth() - GAP - flagWidth, nameWidth));
        layoutInArea(flag, nameWidth + GAP, 0, flagWidth, getHeight(), 0, HPos.LEFT, VPos.CENTER);
      }
    }
    layoutInArea(name, 0, 0, nameWidth, getHeight(), 0, HPos.LEFT, VPos.CENTER);
  }
}
