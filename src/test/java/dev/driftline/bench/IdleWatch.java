package dev.driftline.bench;

import java.time.Duration;
import java.util.List;

/** What {@code watch} costs while nothing happens to the lab's 300 containers. */
final class IdleWatch {
  private static final Duration IDLE = Duration.ofSeconds(60);

  private IdleWatch() {}

  static void run() throws Exception {
    LabFleet fleet = LabFleet.deployed();
    Process watch =
        fleet
            .computer()
            .process(ColdStatus.LAUNCHER, List.of("watch", "-w", fleet.workspace().toString()))
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      System.out.println(watch.errorReader().readLine());
      Thread.sleep(Duration.ofSeconds(15));
      Duration before = watch.info().totalCpuDuration().orElseThrow();
      Thread.sleep(IDLE);
      Duration used = watch.info().totalCpuDuration().orElseThrow().minus(before);
      System.out.printf(
          "Idle watch: %.2f%% of a core over %d s%n",
          100.0 * used.toMillis() / IDLE.toMillis(), IDLE.toSeconds());
    } finally {
      watch.destroy();
    }
  }
}
