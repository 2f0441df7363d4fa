package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Icon;
import dev.driftline.base.Shown;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Hyperlink;
import org.kordamp.ikonli.feather.Feather;

/** Shows and hides one field's secret. */
final class RevealLink extends Hyperlink {
  /** {@code show} is told how to read the field's values from now on. */
  RevealLink(String field, Consumer<Function<Shown, String>> show) {
    setMinWidth(USE_PREF_SIZE);
    BooleanProperty revealed = new SimpleBooleanProperty();
    setOnAction(event -> revealed.set(!revealed.get()));
    revealed.subscribe(plain -> {
      setText(plain ? "Hide" : "Reveal");
      setAccessibleText(getText() + " " + field);
      setGraphic(new Icon(plain ? Feather.EYE_OFF : Feather.EYE));
      show.accept(plain ? Shown::reveal : Shown::text);
    });
  }
}
