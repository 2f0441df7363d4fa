package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class HostEnvReadsTest {
  private static final String COMPOSE =
      "services: {a: {image: 'lab/app:${TAG:-1}', network_mode: none, stop_grace_period: 0s}}";

  @Test
  void stacksDeployedFromThisComputerShareOneQuestionForTheirEnvFiles(@TempDir Path home) {
    try (TestStack other = new TestStack(home, COMPOSE).up();
        TestStack stack = new TestStack(home, COMPOSE).up()) {
      stack.alsoInWorkspace("  %1$s: {path: %1$s, hosts: [h1]}".formatted(other.name));
      String file = stack.workspaceFileAt(stack.lab.sshUrl("h1")).toString();

      String log =
          CommandRun.of(stack.computer(), "--debug", "status", "-w", file).exiting(0).err();

      assertThat(log).contains("read 2 of its own files").doesNotContain("read 1 of its own files");
    }
  }
}
