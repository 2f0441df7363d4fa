package dev.driftline.lab;

import dev.driftline.base.Computer;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Runs a class on the lab {@code $LAB-containerd}, which has the containerd image store. Without
 * one it runs on the usual lab, except in CI. Test JVMs take turns there.
 */
public final class ContainerdLab implements BeforeAllCallback, AfterAllCallback {
  private FileChannel turn;

  @Override
  public void beforeAll(ExtensionContext context) throws IOException {
    if (Lab.CONTAINERD.isUp()) {
      turn =
          FileChannel.open(
              Lab.CONTAINERD.folder().resolve("turn"),
              StandardOpenOption.CREATE,
              StandardOpenOption.WRITE);
      turn.lock();
      Lab.use(Lab.CONTAINERD);
    }
    if (Computer.current().variable("CI").isPresent() && !Lab.get().hasContainerdStore()) {
      throw new IllegalStateException(
          "CI needs a lab with the containerd store at " + Lab.CONTAINERD.folder());
    }
  }

  @Override
  public void afterAll(ExtensionContext context) throws IOException {
    Lab.use(Lab.USUAL);
    if (turn != null) {
      turn.close();
    }
  }
}
