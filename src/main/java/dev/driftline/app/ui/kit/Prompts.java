package dev.driftline.app.ui.kit;

import atlantafx.base.controls.Spacer;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Asks one question at a time, over the window's content. */
public final class Prompts extends StackPane {
  /** A button's text, what it does, and its style. */
  public record Answer(String text, Runnable action, List<String> styleClasses) {
    public Answer(String text, Runnable action, String... styleClasses) {
      this(text, action, List.of(styleClasses));
    }
  }

  private final Node content;

  public Prompts(Node content) {
    super(content);
    this.content = content;
  }

  /** Enter takes the {@link Controls#mainOf main} answer, or else declines, as Esc does. */
  public void ask(String title, String explanation, String decline, Answer... answers) {
    ask(title, explanation, null, decline, answers);
  }

  /** {@code body} stands between the explanation and the buttons. */
  public void ask(
      String title, String explanation, @Nullable Node body, String decline, Answer... answers) {
    Button declining = Controls.button(decline, null, this::dismiss);
    declining.setCancelButton(true);
    HBox buttons = Controls.row(new Spacer(), declining);
    for (Answer answer : answers) {
      buttons
          .getChildren()
          .add(
              Controls.button(
                  answer.text(),
                  null,
                  () -> {
                    dismiss();
                    answer.action().run();
                  },
                  answer.styleClasses().toArray(String[]::new)));
    }
    VBox card =
        Controls.styled(
            new VBox(
                Controls.paragraph(title, "headline"), Controls.paragraph(explanation), buttons),
            "prompt");
    if (body != null) {
      card.getChildren().add(2, body);
    }
    card.setMaxHeight(Region.USE_PREF_SIZE);
    card.setAccessibleText(title + " " + explanation);
    dismiss();
    content.setDisable(true); // keeps Tab and the shortcuts inside the question
    getChildren().add(Controls.styled(new StackPane(card), "scrim"));
    Button main =
        Controls.mainOf(
                buttons.getChildren().stream()
                    .filter(Button.class::isInstance)
                    .map(Button.class::cast)
                    .toList())
            .orElse(declining);
    Controls.onEnter(card, main);
    main.requestFocus();
  }

  /** True while a question or a sheet covers the content. */
  public ObservableValue<Boolean> asking() {
    return content.disableProperty();
  }

  public void dismiss() {
    getChildren().retainAll(content);
    content.setDisable(false);
  }
}
