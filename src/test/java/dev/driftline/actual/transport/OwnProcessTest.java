package dev.driftline.actual.transport;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LocalServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What shows only in a JVM of its own. */
@EngineTest
class OwnProcessTest {
  private final Lab lab = Lab.get();
  @TempDir Path temp;

  @Test
  void leavesNothingBehindAndLoadsNoNativeOrCryptoLibrary() throws IOException {
    String printed =
        lab.sh(
            "h1",
            "HOME=/proc/none DOCKER_HOST=ssh://h2 "
                + Probe.command("-verbose:class -Djava.io.tmpdir=" + temp));

    assertThat(printed.lines())
        .contains("read h2")
        .noneMatch(line -> line.contains("org.bouncycastle") || line.contains("com.sun.jna"));
    assertThat(printed.lines().filter(line -> line.startsWith("child ")))
        .isNotEmpty()
        .noneMatch(line ->
            ProcessHandle.of(Long.parseLong(line.substring("child ".length()))).isPresent());
    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void explainsASocketThatIsNotTheUsers() throws IOException {
    try (LocalServer server = LocalServer.unix(temp.resolve("s"), (_, _) -> {})) {
      Files.setPosixFilePermissions(temp.resolve("s"), Set.of());

      String printed =
          lab.sh(
              "h1",
              "DOCKER_HOST="
                  + server.url()
                  + " setpriv --inh-caps=-all --bounding-set=-dac_override "
                  + Probe.command(""));

      assertThat(printed).startsWith("Permission denied on " + temp.resolve("s"));
    }
  }
}
