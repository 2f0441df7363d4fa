package dev.driftline.bench;

import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.base.Json;
import dev.driftline.lab.Lab;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import javax.management.ObjectName;

/** The window on the lab's 300 containers: how soon it follows them, and what that costs. */
final class LiveWindow {
  private static final Duration IDLE = Duration.ofSeconds(60);
  private static final int EVENTS = 10_000;
  private static final long DECLARED_MEMORY = 64L << 20;

  private final OpenWindow window;
  private final Engine engine = Lab.get().engine("h1");

  private LiveWindow(Path workspace) throws Exception {
    window = new OpenWindow(workspace);
    window.awaitFirstFrame();
    window.awaitRead();
    awaitDrifted(0);
  }

  static void following() throws Exception {
    inAWindow("following");
  }

  static void growth() throws Exception {
    inAWindow("growth");
  }

  /** The launcher's own process, from when its start has settled. */
  static void idle() throws Exception {
    try (Display display = new Display()) {
      Process window = display.launch(LabFleet.deployed().workspace());
      try {
        display.awaitGreen(window);
        Thread.sleep(Duration.ofSeconds(25));
        Duration before = window.info().totalCpuDuration().orElseThrow();
        Thread.sleep(IDLE);
        Duration used = window.info().totalCpuDuration().orElseThrow().minus(before);
        System.out.printf(
            "Idle window: %.2f%% of a core over %d s%n",
            100.0 * used.toMillis() / IDLE.toMillis(), IDLE.toSeconds());
      } finally {
        display.end(window);
      }
    }
  }

  /** Takes the workspace file, and what to measure. */
  public static void main(String[] arguments) {
    OpenWindow.thenExit(() -> {
      LiveWindow live = new LiveWindow(Path.of(arguments[0]));
      if (arguments[1].equals("growth")) {
        live.measureGrowth();
      } else {
        live.measureRefresh();
        live.measureChange();
      }
    });
  }

  private static void inAWindow(String what) throws Exception {
    try (Display display = new Display()) {
      display.run(LiveWindow.class, LabFleet.deployed().workspace(), what);
    }
  }

  private void measureRefresh() throws Exception {
    Samples bare = new Samples();
    Samples refresh = new Samples();
    for (int run = 0; run < 5; run++) {
      BareReads.ofAllHosts();
      window.refresh();
    }
    for (int run = 0; run < 15; run++) {
      bare.time(BareReads::ofAllHosts);
      refresh.time(window::refresh);
    }
    System.out.printf(
        "Refresh in the window: %s; bare API reads %s; %.1f times as long%n",
        refresh, bare, refresh.median() / bare.median());
  }

  private void measureChange() throws Exception {
    Samples change = new Samples();
    for (int run = 1; run <= 20; run++) {
      int drifted = run % 2;
      Thread.sleep(500);
      change.time(() -> {
        setDrifted(drifted == 1);
        awaitDrifted(drifted);
      });
    }
    System.out.printf("A change on a host, until the window shows it: %s%n", change);
  }

  /** Each event is a change. After each hundred, the window must show a drift come and go. */
  private void measureGrowth() throws Exception {
    System.out.println("Growth over engine events, after 1,000 to warm up:");
    for (int events = -1000; events <= EVENTS; events += 100) {
      if (events >= 0 && events % (EVENTS / 4) == 0) {
        Thread.sleep(2000);
        System.out.printf(
            "  %5d events: live heap %.1f MB, %d threads, %d listeners%n",
            events,
            OpenWindow.liveHeap(),
            ManagementFactory.getThreadMXBean().getThreadCount(),
            listeners());
      }
      for (int event = 1; event <= 99 && events < EVENTS; event++) {
        setDrifted(event % 2 == 1);
      }
      awaitDrifted(events < EVENTS ? 1 : 0);
      setDrifted(false);
      awaitDrifted(0);
    }
  }

  private void setDrifted(boolean drifted) {
    long memory = drifted ? DECLARED_MEMORY + (1 << 20) : DECLARED_MEMORY;
    engine.post(ApiPath.of("/containers/stack0-s0-1/update"), Json.object().put("Memory", memory));
  }

  private void awaitDrifted(int services) throws Exception {
    int all = LabFleet.STACKS * LabFleet.SERVICES;
    window.until(
        () -> window.count("drifted") == services && window.count("in-sync") == all - services);
  }

  /** The live objects that JavaFX makes to hold or to wrap a listener. */
  private static long listeners() throws Exception {
    String histogram =
        (String)
            ManagementFactory.getPlatformMBeanServer()
                .invoke(
                    new ObjectName("com.sun.management:type=DiagnosticCommand"),
                    "gcClassHistogram",
                    new Object[] {new String[0]},
                    new String[] {String[].class.getName()});
    return histogram
        .lines()
        .filter(
            line -> line.matches(".*javafx.*(Listener|ExpressionHelper|Observable\\S*Lambda).*"))
        .mapToLong(line -> Long.parseLong(line.strip().split("\\s+", -1)[1]))
        .sum();
  }
}
