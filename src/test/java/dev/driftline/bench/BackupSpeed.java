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
        for (int round = 0; round < 5; round++) {
          String clear =
              "rm -rf copy; docker volume prune -af --filter label=dev.driftline.serves=$P; sync";
          stack.sh(clear);
          copy.time(() -> stack.sh("cp -a data copy"));
          stack.sh(clear);
          flushed.time(() -> stack.sh("cp -a data copy; sync -f copy"));
          stack.sh(clear);
          own.time(() -> stack.sh(backup));
        }
        System.out.printf(
            "Backup of %d MiB: %s, with %s KiB of memory at most; cp -a %s, and with a flush %s%n",
            mebibytes, own, stack.sh("cat peak"), copy, flushed);
      }
    }
  }
}
