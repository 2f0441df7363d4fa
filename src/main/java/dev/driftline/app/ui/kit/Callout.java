package dev.driftline.app.ui.kit;

import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A message in a tinted box, with whatever can be done about it. */
public final class Callout extends VBox {
  private final HBox heading;

  public Callout(Look look, String message, Node... more) {
    getStyleClass().addAll("callout", look.tone().styleClass());
    heading = Controls.row(Controls.rigid(look.badge()));
    getChildren().addAll(heading, Controls.paragraph(message));
    getChildren().addAll(more);
  }

  public static Callout failure(String title, String message, Node... more) {
    return new Callout(new Look(Feather.ALERT_OCTAGON, title, Tone.DANGER), message, more);
  }

  public void addToHeading(Node... nodes) {
    heading.getChildren().addAll(nodes);
  }
}
