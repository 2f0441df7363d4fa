package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.base.process.Programs;
import dev.driftline.fleet.GitStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ends Driftline while it has ssh open, and runs a command in a copy of a git commit. */
@EngineTest
class NothingLeftTest {
  /** Every file that anyone else could open: one that is open, in folders that are all open. */
  private static final String EXPOSED =
      "find tmp .driftline -mindepth 1 ! -perm /077 -prune -o ! -type l -print";

  @TempDir Path home;

  @ParameterizedTest(name = "{0} ended by {2}")
  @CsvSource({
    "status, generate, INT",
    "status, generate, TERM",
    "status, generate, HUP",
    "sync, before_sync, KILL",
    "sync, before_sync, itself"
  })
  void allIsPrivateAndEndsWithIt(String command, String key, String end) throws Exception {
    try (GitStack stack = new GitStack(home).with(key + ": ['sh linger']")) {
      stack.sh(
          """
          mkdir -m 777 ../tmp ../.driftline
          cat >linger <<'END'
          (sleep 300 >/dev/null 2>&1 & echo $! >~/draft; mv ~/draft ~/orphan)
          until [ -e ~/go ]; do sleep 0.1; done
          kill $(cat ~/orphan)
          END
          """);
      stack.commit("First", "services: {a: {image: 'lab/app:1', network_mode: none}}");
      Path workspace = stack.workspaceFile();
      Files.writeString(
          workspace,
          Files.readString(workspace).replace(stack.lab.url("h1"), stack.lab.sshUrl("h1")));
      Process driftline = start(stack.computer(), command);
      try {
        await(
            "the command runs", () -> Files.exists(home.resolve("orphan")) || !driftline.isAlive());
        assertThat(driftline.isAlive()).as(Files.readString(home.resolve("output"))).isTrue();
        List<ProcessHandle> started = new ArrayList<>(driftline.descendants().toList());
        assertThat(started).anyMatch(each -> each.info().command().orElse("").endsWith("/ssh"));
        long orphan = Long.parseLong(Files.readString(home.resolve("orphan")).strip());
        started.add(ProcessHandle.of(orphan).orElseThrow());
        assertThat(temporaryFiles()).isNotEmpty();
        assertThat(stack.lab.sh("h1", home, EXPOSED)).isEmpty();

        stack.sh(end.equals("itself") ? "touch ../go" : "kill -" + end + " " + driftline.pid());

        assertThat(driftline.waitFor(Duration.ofMinutes(1))).isTrue();
        // One that has ended and awaits its new parent has no command.
        await(
            "its programs end",
            () -> started.stream().allMatch(each -> each.info().command().isEmpty()));
        assertThat(temporaryFiles()).isEmpty();
        assertThat(stack.lab.sh("h1", home, EXPOSED)).isEmpty();
      } finally {
        Programs.end(driftline);
      }
    }
  }

  private Process start(Computer computer, String command) {
    ProcessBuilder builder =
        ProductProcess.of(
            computer,
            List.of("-Djava.io.tmpdir=" + home.resolve("tmp"), "-XX:-UsePerfData"),
            (command + (command.equals("sync") ? " --yes" : "") + " --allow-commands").split(" "));
    // A test that was started in the background would pass on its deafness to signals.
    Path wrapper = Lab.script(home.resolve("lax"), "umask 0; exec env --default-signal \"$@\"");
    builder.command(
        Stream.concat(Stream.of(wrapper.toString()), builder.command().stream()).toList());
    return Programs.start(builder.redirectOutput(home.resolve("output").toFile()));
  }

  private List<Path> temporaryFiles() throws IOException {
    try (Stream<Path> files = Files.list(home.resolve("tmp"));
        Stream<Path> copies = Files.list(home.resolve(".driftline/git/v1/checkouts"))) {
      return Stream.concat(files, copies).toList();
    }
  }

  private static void await(String what, Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as("tries until " + what).isLessThan(2400);
      Thread.sleep(50);
    }
  }
}
