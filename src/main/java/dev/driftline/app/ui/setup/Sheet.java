package dev.driftline.app.ui.setup;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A form over the window. Sheets stack, since ssh may ask its question during a host's test. */
public final class Sheet {
  private final StackPane window;
  private final Threads threads;
  private final StackPane scrim = Controls.styled(new StackPane(), "scrim");
  private final VBox outcome = new VBox();
  private final VBox card = Controls.styled(new VBox(), "prompt", "sheet");
  private final List<Button> actions = new ArrayList<>();
  private Runnable closed = () -> {};

  public Sheet(StackPane window, Threads threads) {
    this.window = window;
    this.threads = threads;
  }

  public static Node field(String title, Node input) {
    Label label = Controls.label(title, "field-title");
    label.setLabelFor(input);
    return Controls.styled(new VBox(label, input), "field");
  }

  /** A prompt text vanishes while its field has the focus, so examples stand below it. */
  public static Node field(String title, Node input, String examples) {
    VBox field = (VBox) field(title, input);
    field.getChildren().add(Controls.paragraph(examples, "muted"));
    return field;
  }

  public void whenClosed(Runnable action) {
    closed = action;
  }

  /** Shows it, or gives it a new page. */
  public void show(String title, List<Node> body, Button... buttons) {
    actions.clear();
    actions.addAll(List.of(buttons));
    outcome.getChildren().clear();
    outcome.managedProperty().bind(Bindings.isNotEmpty(outcome.getChildren()));
    Stream<Node> row =
        Stream.concat(
            Stream.of(new Spacer(), Controls.button("Cancel", null, this::close)),
            actions.stream());
    card.getChildren().setAll(Controls.paragraph(title, "headline"));
    card.getChildren().addAll(body);
    card.getChildren().addAll(outcome, Controls.row(row.toArray(Node[]::new)));
    card.setAccessibleText(title);
    Controls.mainOf(actions)
        .ifPresentOrElse(main -> Controls.onEnter(card, main), () -> card.setOnKeyPressed(null));
    if (scrim.getParent() == null) {
      card.setMaxHeight(Region.USE_PREF_SIZE);
      scrim.getChildren().setAll(card);
      Controls.onKey(scrim, KeyCode.ESCAPE, this::close);
      window.getChildren().getLast().setDisable(true);
      window.getChildren().add(scrim);
      scrim.parentProperty().subscribe((_, parent) -> closed.run());
    }
    card.requestFocus();
  }

  /** Does slow work with the buttons off. A failure shows in the sheet, which stays open. */
  public <T> void attempt(String doing, Supplier<T> work, Consumer<T> done) {
    actions.forEach(button -> button.setDisable(true));
    outcome.getChildren().setAll(new Look(Feather.LOADER, doing, Tone.NEUTRAL).badge());
    threads.run(
        work,
        result -> {
          report(List.of());
          done.accept(result);
        },
        failure -> report(List.of(Callout.failure("That did not work", failure.getMessage()))));
  }

  public void succeed(String title, String message) {
    report(List.of(new Callout(new Look(Feather.CHECK_CIRCLE, title, Tone.SUCCESS), message)));
  }

  public boolean isOpen() {
    return scrim.getParent() != null;
  }

  public void close() {
    window.getChildren().remove(scrim);
    window.getChildren().getLast().setDisable(false);
  }

  private void report(List<Node> nodes) {
    actions.forEach(button -> button.setDisable(false));
    outcome.getChildren().setAll(nodes);
  }
}
