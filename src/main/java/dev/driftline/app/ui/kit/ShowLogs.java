package dev.driftline.app.ui.kit;

import dev.driftline.base.StackId;
import javafx.event.Event;
import javafx.event.EventType;

/** Asks the window, from any view, to open a log in the dock. */
public final class ShowLogs extends Event {
  public static final EventType<ShowLogs> TYPE = new EventType<>("SHOW_LOGS");
  private static final long serialVersionUID = 1;

  /** An empty service stands for the whole stack, and an empty container for the whole service. */
  public record Of(StackId stack, String service, String container) {}

  private final transient Of logs;

  public ShowLogs(StackId stack, String service, String container) {
    super(TYPE);
    logs = new Of(stack, service, container);
  }

  public Of logs() {
    return logs;
  }
}
