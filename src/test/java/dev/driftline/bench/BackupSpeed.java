package dev.driftline.bench;

import dev.driftline.fleet.TestStack;
import dev.driftline.lab.Lab;
import java.nio.file.Files;
import java.util.List;

/**
 * A backup of 1 GiB beside {@code cp -a} on the same disk, and one of nothing to show what every
 * backup costs. A backup ends with its data on the disk and {@code cp} does not, so that is also
 * timed with a flush.
 */
final class BackupSpeed {
  private BackupSpeed() {}

  /** In seconds. The service is paused from before the helper is made until it has been removed. */
  private static double paused(TestStack stack) {
    List<Long> times =
        stack
            .sh(
                "docker events --since 1m --until $(date +%s.%N) -f container=$P-db-1 -f event=pause -f event=unpause --format '{{.TimeNano}}'")
            .lines()
            .map(Long::valueOf)
            .toList()
            .reversed();
    return (times.get(0) - times.get(1)) / 1e9;
  }

  static void run() throws Exception {
    try (TestStack stack =
        new TestStack(
                Files.createTempDirectory(Lab.get().folder(), "backup"),
                "services: {db: {image: 'lab/app:1', network_mode: none, volumes: ['./data:/data']}}")
            .up()) {
      String backup =
          "/usr/bin/time -f %%M -o peak '%s' -w '%s' backup $P --yes >/dev/null 2>&1"
              .formatted(ColdStatus.LAUNCHER, stack.workspaceFile());
      for (int mebibytes : List.of(0, 1024)) {
        stack.sh(
            "for file in $(seq %d); do head -c 16M /dev/urandom >data/$file; done"
                .formatted(mebibytes / 16));
        Samples copy = new Samples();
        Samples flushed = new Samples();
        Samples own = new Samples();
        Samples step = new Samples();
        for (int round = 0; round < 5; round++) {
          String clear =
              "rm -rf copy; docker volume prune -af --filter label=dev.driftline.serves=$P; sync";
          stack.sh(clear);
          copy.time(() -> stack.sh("cp -a data copy"));
          stack.sh(clear);
          flushed.time(() -> stack.sh("cp -a data copy; sync -f copy"));
          stack.sh(clear);
          own.time(() -> stack.sh(backup));
          step.add(paused(stack));
        }
        System.out.printf(
            "Backup of %d MiB: the step %s; the command %s, with %s KiB of memory at most; cp -a %s, and with a flush %s%n",
            mebibytes, step, own, stack.sh("cat peak"), copy, flushed);
      }
    }
  }
}
