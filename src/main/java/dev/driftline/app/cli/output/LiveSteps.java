package dev.driftline.app.cli.output;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps a line for each step that is under way at the foot of a terminal, and redraws it in place.
 */
public final class LiveSteps implements AutoCloseable {
  private static final int MOST_LINES = 20;

  private final Terminal terminal;
  private final boolean live;
  private final Map<Object, Line> lines = new LinkedHashMap<>();

  /** Unless it is {@code wanted} and the terminal can, each change is a line of its own. */
  public LiveSteps(Terminal terminal, boolean wanted) {
    this.terminal = terminal;
    this.live = wanted && terminal.colour();
  }

  Terminal terminal() {
    return terminal;
  }

  boolean isLive() {
    return live;
  }

  synchronized void show(Object step, Line line) {
    lines.put(step, line);
    redraw();
  }

  /** The step's last line scrolls away with the rest of the output. */
  synchronized void end(Object step, Line line) {
    lines.remove(step);
    terminal.print(line);
    redraw();
  }

  @Override
  public void close() {
    terminal.footer(List.of());
  }

  private void redraw() {
    List<Line> shown = new ArrayList<>(lines.values().stream().limit(MOST_LINES).toList());
    if (lines.size() > MOST_LINES) {
      shown.add(Line.of(Tone.QUIET, "  and " + (lines.size() - MOST_LINES) + " more"));
    }
    terminal.footer(shown);
  }
}
