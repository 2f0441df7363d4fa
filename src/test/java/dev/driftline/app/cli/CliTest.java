package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.options.WindowOpener;
import dev.driftline.app.cli.output.Terminal;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.desired.workspace.StateFolder;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the command line does before it reaches a host. */
class CliTest {
  @TempDir Path folder;

  private CommandRun run(String words) {
    Computer computer =
        new Computer(
            Map.of("DISPLAY", ":0", "DOCKER_HOST", "unix://" + folder + "/none.sock"),
            folder,
            folder);
    return CommandRun.of(computer, words.isEmpty() ? new String[0] : words.split(" ", -1));
  }

  @Test
  void aRollbackOnSeveralHostsAsksWhich() throws IOException {
    Files.writeString(
        folder.resolve("driftline.yaml"),
        "{hosts: {a: 'unix://%1$s/a.sock', b: 'unix://%1$s/b.sock'}, stacks: {shop: {path: ., hosts: [a, b]}}}"
            .formatted(folder));
    assertThat(run("rollback shop --yes").exiting(2).err()).contains("several hosts");
    assertThat(run("rollback shop --host a --yes").exiting(2).err())
        .contains("no earlier state of shop on a");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "status",
        "diff",
        "plan",
        "sync",
        "redeploy",
        "snapshot",
        "take-over",
        "explain image"
      })
  void helpHasAnExampleAndTheExitCodes(String command) {
    assertThat(run(command + " --help").exiting(0).out())
        .contains(
            "Usage: driftline " + command, "Example", "Exit", "--allow-commands", "--workspace");
    assertThat(run("--help").out()).contains("  " + command.split(" ", -1)[0] + " ");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          stauts                       | Did you mean "status"?
          sync --prnue                 | Did you mean "--prune"?
          status --format xml          | --format
          snapshot --format text       | only one format
          redeploy                     | STACK
          sync --snapshot old.json     | Unknown option
          --demo sync --yes            | --demo goes only with
          status --demo -w other.yaml  | --demo goes with neither
          plan                         | There is no workspace
          -w gone.yaml status          | gone.yaml does not exist
          status -w gone.yaml          | gone.yaml does not exist
          """)
  void wrongInputGetsAMessageAndExitCodeTwo(String words, String message) {
    CommandRun run = run(words).exiting(2);

    assertThat(run.err()).contains(message).doesNotContain("\tat ", "Exception");
    assertThat(run.out()).isEmpty();
  }

  @Test
  void noCommandOpensTheWindow() {
    assertThat(run("").exiting(0).out()).isEqualTo("window null false");
    assertThat(run("--demo").out()).isEqualTo("window null true");
    assertThat(run("-w a.yaml").out()).isEqualTo("window " + folder.resolve("a.yaml") + " false");
    assertThat(run("--version").exiting(0).out()).startsWith("driftline ");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void withoutADisplayItSaysSo() throws Exception {
    Process process = ProductProcess.of(new Computer(Map.of(), folder, folder), List.of()).start();

    assertThat(process.inputReader().readAllAsString()).contains("needs a display");
    assertThat(process.waitFor()).isEqualTo(2);
  }

  @Test
  void anUnexpectedFailureNamesTheLogAndKeepsItsMessageToItself() throws IOException {
    StringWriter all = new StringWriter();
    WindowOpener failing =
        (_, _, _, _) -> {
          throw new IllegalStateException("hunter2");
        };
    Computer computer = new Computer(Map.of("DISPLAY", ":0"), folder, folder);

    assertThat(new Cli(computer, new Terminal(all, all, null, false, true), failing).run())
        .isEqualTo(2);
    assertThat(all.toString())
        .contains("Unexpected IllegalStateException")
        .hasLineCount(1)
        .doesNotContain("hunter2");
    Path log = StateFolder.of(computer).path().resolve("logs/driftline-0.log");
    assertThat(all.toString()).contains("with the log in " + log);
    assertThat(Files.readString(log))
        .contains("java.lang.IllegalStateException\n    at ", "CliTest.java")
        .doesNotContain("hunter2");
  }

  @Test
  void explainsEachImageOnOneLine() {
    CommandRun run = run("explain image --allow-commands -- redis -x @file a\nb").exiting(2);

    assertThat(run.out().lines().map(line -> line.split("\t", -1)[0]))
        .containsExactly("docker.io/library/redis:latest", "INVALID", "INVALID", "INVALID");
    assertThat(Json.compact(run("explain image --format json quay.io/a").exiting(0).json()))
        .isEqualTo(
            """
            {"schema":1,"images":[{"reference":"quay.io/a","canonical":"quay.io/a:latest",\
            "error":null,"steps":["no tag means latest"]}]}\
            """);
  }

  @Test
  void takeOverChangesOnlyTheNamedHost() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("driftline.yaml"),
            "hosts: {a: 'unix:///none', b: 'unix:///none'}\nstacks: {shop: {path: ., hosts: [a, b]}}\n");

    assertThat(run("take-over shpo").exiting(2).err()).contains("Did you mean \"shop\"?");
    assertThat(run("take-over shop --host a --host c").exiting(2).err()).contains("no host \"c\"");
    assertThat(run("take-over shop --host b").exiting(0).out())
        .contains("may now change shop on b");
    assertThat(file).content().endsWith("hosts: [a, b], overrides: {b: {take_over: true}}}}\n");
  }
}
