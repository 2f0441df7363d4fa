package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class DebugTest {
  private static final String SECRET = "planted4711";

  @TempDir Path home;

  @Test
  void tellsWhatWasReadAndDecidedButNoValue() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              a:
                image: lab/app:1
                network_mode: none
                stop_grace_period: 0s
                environment: {MODE: "${FROM_FILE}", PASSWORD: secret://db}
            secrets:
              db: {x-command: echo planted4711}
            """)) {
      stack.write(".env", "FROM_FILE=" + SECRET);
      String sync = debug(stack, 0, "sync", "--yes");
      // The secret now also goes into a request's path, and into a generator's line and errors.
      stack.write(".env", "FROM_FILE=other-" + SECRET).edit("lab/app:1", "lab/${FROM_FILE}:1");
      String drifted = debug(stack, 1, "status");
      String unknown =
          debug(stack.with("generate: ['echo " + SECRET + " >&2; exit 3']"), 2, "diff");

      String id = stack.name + " on h1: ";
      assertThat(sync)
          .contains("POST /containers/create: took", "started echo", id + "verdict in-sync");
      assertThat(drifted)
          .contains(
              "h1: read the inventory: took",
              "GET /images/{}/json: failed after",
              "answered with HTTP 404",
              id + "parse: took",
              id + "compare: took",
              id + "verdict drifted",
              "drift changed, service a, field environment.MODE, at compose.yaml:6");
      assertThat(unknown)
          .contains(
              id + "run any generators: failed after", "\n    at dev.driftline.desired.generate.");
      assertThat(sync + drifted + unknown).doesNotContain(SECRET);
    }
  }

  private static String debug(TestStack stack, int exitCode, String... command) {
    Stream<String> options =
        Stream.of("--debug", "--allow-commands", "-w", stack.workspaceFile().toString());
    return CommandRun.of(
            stack.computer(), Stream.concat(Stream.of(command), options).toArray(String[]::new))
        .exiting(exitCode)
        .err();
  }
}
