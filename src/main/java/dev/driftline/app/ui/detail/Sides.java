package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.base.Shown;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;

/** Desired above actual, with the differing part in bold, and secrets masked until asked for. */
final class Sides extends Revealable {
  private static final int LONGEST_SHOWN = 4000;

  private final @Nullable Shown desired;
  private final @Nullable Shown actual;

  Sides(@Nullable Shown desired, @Nullable Shown actual) {
    super(desired, actual);
    this.desired = desired;
    this.actual = actual;
    getStyleClass().add("sides");
    show(Shown::text);
  }

  @Override
  void show(Function<Shown, String> text) {
    String wanted = desired == null ? null : text.apply(desired);
    String found = actual == null ? null : text.apply(actual);
    getChildren().setAll(side("Desired", wanted, found), side("Actual", found, wanted));
  }

  private static Node side(String title, @Nullable String value, @Nullable String other) {
    TextFlow flow = new TextFlow();
    if (value == null || value.isEmpty()) {
      flow.getChildren()
          .add(Controls.styled(new Text(value == null ? "not set" : "empty"), "absent"));
    } else {
      Emphasis parts =
          Emphasis.of(shortened(value), shortened(Objects.requireNonNullElse(other, "")));
      flow.getChildren()
          .addAll(
              Controls.styled(new Text(parts.before()), "same"),
              Controls.styled(new Text(parts.differing()), "differing"),
              Controls.styled(new Text(parts.after()), "same"));
      // An empty run would lend its weight to the next one's first letter.
      flow.getChildren().removeIf(run -> ((Text) run).getText().isEmpty());
      Controls.copyable(flow, () -> value);
    }

    HBox.setHgrow(flow, Priority.ALWAYS);
    return Controls.styled(
        new HBox(Controls.label(title, "side-name"), flow), "side", title.toLowerCase(Locale.ROOT));
  }

  private static String shortened(String value) {
    return value.length() <= LONGEST_SHOWN
        ? value
        : value.substring(0, LONGEST_SHOWN) + "… (right-click to copy all of it)";
  }
}
