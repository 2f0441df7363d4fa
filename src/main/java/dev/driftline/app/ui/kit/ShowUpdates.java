package dev.driftline.app.ui.kit;

import dev.driftline.base.StackId;
import javafx.event.Event;
import javafx.event.EventType;

/** Asks the window, from wherever an update is noted, to show it in the Updates view. */
public final class ShowUpdates extends Event {
  public static final EventType<ShowUpdates> TYPE = new EventType<>("SHOW_UPDATES");
  private static final long serialVersionUID = 1;
  private final transient StackId stack;
  private final String service;

  public ShowUpdates(StackId stack, String service) {
    super(TYPE);
    this.stack = stack;
    this.service = service;
  }

  public StackId stack() {
    return stack;
  }

  public String service() {
    return service;
  }
}
