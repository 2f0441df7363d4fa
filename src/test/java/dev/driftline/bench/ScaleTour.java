package dev.driftline.bench;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import javafx.geometry.Orientation;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TextField;

/** Works a window on a large fleet as an operator would, and prints what each part cost. */
final class ScaleTour {
  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);

  private final OpenWindow window;
  private final Pauses pauses;

  private ScaleTour(Path workspace) throws InterruptedException {
    window = new OpenWindow(workspace);
    pauses = new Pauses();
  }

  /** Takes the workspace file, and how many services it has. */
  public static void main(String[] arguments) {
    OpenWindow.thenExit(
        () -> new ScaleTour(Path.of(arguments[0])).run(Integer.parseInt(arguments[1])));
  }

  private void run(int services) throws Exception {
    measure("first frame", window::awaitFirstFrame);
    measure("first load", window::awaitRead);
    int drifted = window.ask(() -> window.count("drifted"));
    if (drifted == 0 || window.ask(() -> window.count("in-sync")) != services - drifted) {
      throw new IllegalStateException("The window does not show the fleet that was replayed.");
    }
    for (int turn = 1; turn <= 3; turn++) {
      measure("refresh " + turn, window::refresh);
    }
    measure("scrolling", () -> scroll("#tree", Orientation.VERTICAL));
    measure("sidebar", () -> scroll(".sidebar", Orientation.VERTICAL));
    measure("filtering", this::filter);
    measure("to the matrix", () -> window.act(() -> window.showView("Matrix")));
    measure("matrix down", () -> scroll("#matrix", Orientation.VERTICAL));
    measure("matrix across", () -> scroll(".matrix-frame", Orientation.HORIZONTAL));
    measure("to the tree", () -> window.act(() -> window.showView("Stacks")));
    System.out.printf(
        "    live heap %.0f MB, %d services drifted%n", OpenWindow.liveHeap(), drifted);
  }

  private void measure(String name, Samples.Job part) throws Exception {
    long cpu = SYSTEM.getProcessCpuTime();
    long start = System.nanoTime();
    part.run();
    double seconds = Samples.secondsSince(start);
    double cpuSeconds = (SYSTEM.getProcessCpuTime() - cpu) / 1e9;
    Pauses.Longest longest = pauses.take();
    System.out.printf(
        "    %-14s %6.2f s, CPU %6.2f s (window's thread %5.2f s); longest pause %4.0f ms (its own work %4.0f ms)%n",
        name, seconds, cpuSeconds, longest.total() / 1e3, longest.waited(), longest.work());
  }

  /** Drags the thumb from end to end and back to the start, so that each frame has all new rows. */
  private void scroll(String selector, Orientation direction) throws Exception {
    List<ScrollBar> bars =
        window.ask(() ->
            window
                .findAll(selector + " .scroll-bar")
                .map(ScrollBar.class::cast)
                .filter(bar -> bar.isVisible() && bar.getOrientation() == direction)
                .toList());
    for (ScrollBar bar : bars) {
      for (int step = 1; step <= 41; step++) {
        double part = step % 41 / 40.0;
        window.act(() -> bar.setValue(part * bar.getMax()));
      }
    }
  }

  private void filter() throws Exception {
    TextField search = (TextField) window.ask(() -> window.find("#search"));
    for (String typed : List.of("s", "st", "stack1", "stack1 s3", "zz", "", "app", "")) {
      window.act(() -> search.setText(typed));
    }
    for (String status : List.of("drifted", "in-sync", "missing", "all")) {
      window.act(() -> window.press("#filter-" + status));
    }
  }
}
