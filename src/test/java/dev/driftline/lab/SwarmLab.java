package dev.driftline.lab;

import java.nio.file.Path;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Makes the lab a swarm for one test class: h1 its manager, h2 and h3 its workers. */
public final class SwarmLab implements BeforeAllCallback, AfterAllCallback {
  @Override
  public void beforeAll(ExtensionContext context) {
    LabEngine.assumeDocker("it has no swarm");
    lab("swarm");
  }

  @Override
  public void afterAll(ExtensionContext context) {
    if (!LabEngine.isPodman()) {
      lab("unswarm");
    }
  }

  private static void lab(String command) {
    Lab lab = Lab.get();
    lab.sh(
        "h1",
        "LAB='%s' '%s' %s"
            .formatted(lab.folder(), Path.of("src/test/lab/lab").toAbsolutePath(), command));
  }
}
