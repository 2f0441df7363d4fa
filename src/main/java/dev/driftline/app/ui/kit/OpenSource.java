package dev.driftline.app.ui.kit;

import dev.driftline.base.Origin;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;

/** Asks the window, from wherever an origin is shown, to open that file at that line. */
public final class OpenSource extends Event {
  public static final EventType<OpenSource> TYPE = new EventType<>("OPEN_SOURCE");
  private static final long serialVersionUID = 1;

  private final transient Origin origin;

  private OpenSource(Origin origin) {
    super(TYPE);
    this.origin = origin;
  }

  /** Makes a label work as a link, by pointer and by keys. */
  public static Label from(Label label, Origin origin) {
    label.getStyleClass().add("opens-source");
    label.setAccessibleRole(javafx.scene.AccessibleRole.HYPERLINK);
    label.setFocusTraversable(true);
    label.setOnMouseClicked(event -> {
      if (event.getButton() == javafx.scene.input.MouseButton.PRIMARY) {
        label.fireEvent(new OpenSource(origin));
      }
    });
    label.setOnKeyPressed(event -> {
      if (event.getCode() == KeyCode.ENTER || event.getCode() == KeyCode.SPACE) {
        label.fireEvent(new OpenSource(origin));
      }
    });
    return label;
  }

  public Origin origin() {
    return origin;
  }
}
