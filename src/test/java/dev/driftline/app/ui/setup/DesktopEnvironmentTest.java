package dev.driftline.app.ui.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DesktopEnvironmentTest {
  @TempDir Path home;

  @Test
  void findsProgramsThatTheDesktopsPathLacksAndLeavesNothingBehind() {
    Path helper = Lab.script(home.resolve(".local/bin/docker-credential-desktop"), "true");
    Path askPass;
    try (DesktopEnvironment desktop =
        new DesktopEnvironment(new Computer(Map.of("PATH", "/first"), home, home))) {
      assertThat(desktop.computer().program("docker-credential-desktop")).contains(helper);
      assertThat(desktop.computer().environment().get("PATH")).startsWith("/first:");
      askPass = Path.of(desktop.computer().environment().get("DRIFTLINE_ASKPASS"));
      assertThat(askPass).isExecutable();
    }
    assertThat(askPass.getParent()).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "deploy@edge.example.com, edge",
    "tcp://192.0.2.7:2376, 192.0.2.7",
    "/var/run/docker.sock, local",
    "context prod, prod",
    "git@example.com:ops/infra.git, infra",
    "~/stacks/, stacks"
  })
  void makesANameFromAnAddress(String address, String name) {
    assertThat(SetupModel.newName("", address, Set.of())).isEqualTo(name);
  }
}
