package dev.driftline.lab;

import java.nio.file.Path;

/** A small disk of its own, which a test can fill, or make read-only even for root. */
public record SmallDisk(Path folder) implements AutoCloseable {
  public SmallDisk {
    sh(folder, "mkdir -p $D; mount -t tmpfs -o size=1m tmpfs $D");
  }

  public void fill() {
    sh(folder, "cat /dev/zero >>$D/filler || true");
  }

  public void makeReadOnly() {
    sh(folder, "mount -o remount,bind,ro $D");
  }

  @Override
  public void close() {
    sh(folder, "umount -l $D");
  }

  private static void sh(Path folder, String script) {
    Lab.get().sh("h1", "D='" + folder + "'; " + script);
  }
}
