package dev.driftline.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompletionTest {
  @TempDir Path home;

  @BeforeEach
  void writeWorkspaces() throws IOException {
    Files.writeString(
        home.resolve("driftline.yaml"),
        "hosts: {edge: 'unix:///none.sock'}\nstacks: {shop: {path: ., hosts: [edge]}}");
    Files.writeString(home.resolve("other.yaml"), "hosts: {far: 'unix:///none.sock'}");
    Files.writeString(home.resolve("broken.yaml"), "hosts: [");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          commands          | driftline                           | history
          stacks            | driftline sync                      | shop
          options           | driftline down shop                 | --yes
          inherited options | driftline status                    | --workspace
          nested commands   | driftline explain                   | image
          hosts             | driftline status --host             | edge
          after a value     | driftline status --host edge        | shop
          after an equals   | driftline status --format =         | markdown
          another workspace | driftline -w other.yaml sync --host | far
          broken workspace  | driftline -w broken.yaml sync       | --prune
          """)
  void offersTheNextWord(String why, String typed, String offered) {
    CommandRun run =
        CommandRun.of(computer(), "completion", "bash", "--after=" + typed.replace(' ', '\n'));

    assertThat(run.exiting(0).out().lines()).contains(offered);
  }

  @Test
  void bashNarrowsWhatIsOfferedToWhatWasTyped() throws IOException, InterruptedException {
    Files.writeString(
        home.resolve("script"), CommandRun.of(computer(), "completion", "bash").exiting(0).out());
    String session =
        """
        command() { [ "$4" = "--after=driftline\nsync" ] && printf '%s\\n' shop blog --yes; }
        source ./script
        for typed in s '' -; do
          COMP_WORDS=(driftline sync "$typed") COMP_CWORD=2; _driftline; echo "${COMPREPLY[*]}"
        done
        """;
    Process bash =
        new ProcessBuilder("bash", "-c", session)
            .directory(home.toFile())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8))
        .isEqualTo("shop\nshop blog\n--yes\n");
    assertThat(bash.waitFor()).isZero();
  }

  private Computer computer() {
    return new Computer(Map.of("DRIFTLINE_HOME", "state"), home, home);
  }
}
