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

  /**
   * Makes h2 a worker again. The wait only spares the next test a change of quorum, so it may run
   * out.
   */
  public static void demoteH2() {
    Lab.get()
        .sh(
            "h1",
            """
            docker node demote h2
            for _ in $(seq 40); do
              docker node ls -f role=manager --format '{{.Hostname}}' | grep -qx h2 || break
              sleep 0.5
            done
            """);
  }

  private static void lab(String command) {
    Lab lab = Lab.get();
    lab.sh(
        "h1",
        "LAB='%s' '%s' %s"
            .formatted(lab.folder(), Path.of("src/test/lab/lab").toAbsolutePath(), command));
  }
}
