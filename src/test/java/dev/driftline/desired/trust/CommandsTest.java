package dev.driftline.desired.trust;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.desired.git.Repo;
import dev.driftline.desired.trust.SourceCommand.Purpose;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandsTest {
  @TempDir Path home;

  @Test
  void anApprovalCoversOneCommandForOnePurposeInOneSource() {
    Command command = generator("touch ran");
    Commands commands = commands("infra", false);
    assertThatThrownBy(() -> commands.capture(command, launch(60)))
        .hasMessageContaining("`touch ran` is not approved");
    assertThat(home.resolve("ran")).doesNotExist();

    Approvals approvals = new Approvals(Repo.computer(home));
    commands.awaiting().forEach(approvals::approve);
    commands("infra", false).capture(command, launch(60));
    assertThat(home.resolve("ran")).exists();
    assertThat(commands("other", false).mayRun(command)).isFalse();
    assertThat(commands.mayRun(generator("touch  ran"))).isFalse();
    assertThat(commands.mayRun(Command.shell(Purpose.BEFORE_SYNC, "touch ran"))).isFalse();

    approvals.revoke(approvals.all().getFirst().command());
    assertThat(commands.mayRun(command)).isFalse();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          damaged | truncate -s 20 *.json
          newer   | sed -i 's/"version": 1/"version": 2/' *.json
          """)
  void aFileThatItCannotReadApprovesNothing(String name, String script) {
    Commands commands = commands("infra", false);
    assertThat(commands.mayRun(generator("true"))).isFalse();
    commands.awaiting().forEach(new Approvals(Repo.computer(home))::approve);
    Repo.run(home, home.resolve("state/approvals"), script);
    assertThat(commands.mayRun(generator("true"))).isFalse();
  }

  @Test
  void passesWordsWithoutAShellAndStoresNoneOfASecretCommand() {
    Command command =
        Command.direct(Purpose.SECRET, List.of("printf", "%s", "CANARY-1 '$HOME'; x"));
    Commands commands = commands("infra", false);
    assertThat(commands.mayRun(command)).isFalse();
    commands.awaiting().forEach(new Approvals(Repo.computer(home))::approve);

    assertThat(commands.capture(command, launch(60)).bytes())
        .asString(UTF_8)
        .isEqualTo("CANARY-1 '$HOME'; x");
    assertThat(Repo.run(home, home, commands.awaiting().getFirst().line().reveal()))
        .isEqualTo("CANARY-1 '$HOME'; x");
    assertThat(Repo.run(home, home, "cat state/approvals/*"))
        .contains("printf")
        .doesNotContain("CANARY");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          fails            | echo out; echo sealed >&2; exit 3    | 60 | failed with exit code 3: sealed
          floods           | yes                                  | 60 | more than the limit of 4 MiB
          floods errors    | seq 200000 >&2; exit 1               | 60 | 200000
          waits for input  | read line                            | 60 | failed with exit code 1
          hangs            | sleep 600                            | 1  | timed out after 1 s
          """)
  void saysWhyACommandFailed(String name, String line, int seconds, String words) {
    assertThatThrownBy(() -> commands("infra", true).capture(generator(line), launch(seconds)))
        .satisfies(e ->
            assertThat(e.getMessage().replace(line, "")).contains(words).hasSizeLessThan(1000));
  }

  @Test
  void streamsLinesAndOnCancelEndsEvenAChildThatLostItsParent() {
    List<String> lines = new CopyOnWriteArrayList<>();
    Command command =
        Command.shell(Purpose.BEFORE_SYNC, "(sleep 600 & echo $!); sleep 600 & echo $! >&2; wait");

    assertThatThrownBy(() ->
            commands("infra", true).stream(
                command, launch(60), lines::add, () -> lines.size() == 2))
        .hasMessageContaining("was cancelled");

    assertThat(lines).hasSize(2);
    // An ended child stays a zombie where nothing reaps it.
    lines.forEach(pid ->
        Repo.run(
            home,
            home,
            "while grep -qs '^State:.[^Z]' /proc/" + pid + "/status; do sleep 0.1; done"));
  }

  private static Command generator(String line) {
    return Command.shell(Purpose.GENERATOR, line);
  }

  private Commands commands(String source, boolean allowed) {
    return new Commands(source, allowed, Repo.computer(home));
  }

  private Launch launch(int seconds) {
    return new Launch(home, Repo.computer(home).environment(), Duration.ofSeconds(seconds));
  }
}
