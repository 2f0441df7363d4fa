package dev.driftline.app.ui.kit;

import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Fills a space that has nothing else to show: says why, and what to do next. */
public final class EmptyState extends VBox {
  public EmptyState(Look look, String explanation, Node... actions) {
    getStyleClass().addAll("empty-state", look.tone().styleClass());
    getChildren()
        .addAll(
            Controls.styled(new StackPane(new Icon(look.icon())), "emblem"),
            Controls.paragraph(look.word(), "headline"),
            Controls.paragraph(explanation, "explanation"),
            Controls.styled(new HBox(actions), "actions"));
  }

  /** Adds particulars between the explanation and the actions. */
  public EmptyState with(Node particulars) {
    getChildren().add(getChildren().size() - 1, particulars);
    return this;
  }
}
