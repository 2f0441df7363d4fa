package dev.driftline.app.ui.detail;

import dev.driftline.base.Shown;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A view of a field's two sides, with secrets masked until asked for. */
abstract class Revealable extends VBox {
  private final boolean masked;

  Revealable(@Nullable Shown desired, @Nullable Shown actual) {
    masked = Stream.of(desired, actual).filter(Objects::nonNull).anyMatch(Shown::isMasked);
  }

  /** Empty when neither side hides anything. */
  Optional<Node> revealButton(String field) {
    return masked ? Optional.of(new RevealLink(field, this::show)) : Optional.empty();
  }

  abstract void show(Function<Shown, String> text);
}
