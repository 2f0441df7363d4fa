package dev.driftline.app.ui.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.transport.Endpoint;
import dev.driftline.base.Lists;
import dev.driftline.base.OperatingSystem;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TerminalWindowTest {
  private static final List<String> COMMAND =
      List.of("docker", "--host=unix:///it's; $HOME & \"x\"", "exec");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the desktop's choice first | LINUX   |               | xterm xdg-terminal-exec | xdg-terminal-exec /bin/sh -c
          GNOME                      | LINUX   |               | xterm gnome-terminal    | gnome-terminal -- /bin/sh -c
          the user's choice          | LINUX   | wezterm start | xterm                   | wezterm start /bin/sh -c
          macOS                      | MACOS   |               | none                    | osascript -e on run argv
          another on macOS           | MACOS   | kitty         | none                    | kitty /bin/sh -c
          Windows                    | WINDOWS |               | none                    | cmd /c start  powershell -NoProfile
          another on Windows         | WINDOWS | wt            | none                    | wt powershell -NoProfile
          """)
  void choosesATerminal(
      String name, OperatingSystem system, String chosen, String installed, String start) {
    List<String> words =
        TerminalWindow.commandLine(
            system,
            Optional.ofNullable(chosen),
            List.of(installed.split(" ", -1))::contains,
            COMMAND);

    assertThat(String.join(" ", words)).startsWith(start);
  }

  @Test
  void withoutATerminalItSaysWhatToSet() {
    assertThatThrownBy(() ->
            TerminalWindow.commandLine(
                OperatingSystem.LINUX, Optional.empty(), _ -> false, COMMAND))
        .hasMessageContaining("DRIFTLINE_TERMINAL");
  }

  @Test
  void eachWordStaysOneWord() throws IOException {
    List<String> printing = Lists.concat(List.of("printf", "%s\\n"), COMMAND);
    Function<OperatingSystem, List<String>> on =
        system -> TerminalWindow.commandLine(system, Optional.empty(), "foot"::equals, printing);
    List<String> linux = on.apply(OperatingSystem.LINUX);

    assertThat(printed(linux.subList(1, linux.size()))).isEqualTo(COMMAND);
    assertThat(printed(List.of("sh", "-c", on.apply(OperatingSystem.MACOS).getLast())))
        .isEqualTo(COMMAND);
    assertThat(
            new String(
                Base64.getDecoder().decode(on.apply(OperatingSystem.WINDOWS).getLast()),
                StandardCharsets.UTF_16LE))
        .contains(" 'docker' '--host=unix:///it''s; $HOME & \"x\"' 'exec';");
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          unix:///run/d.sock       |      |      | docker --host=unix:///run/d.sock exec a b
          tcp://edge:2376          |      | edge | docker --context=edge exec a b
          tcp://edge:2376          | /tls |      | docker --host=tcp://edge:2376 --tlsverify --tlscacert=/tls/ca.pem --tlscert=/tls/cert.pem --tlskey=/tls/key.pem exec a b
          ssh://ann@edge:22/d.sock |      |      | ssh -t -l ann -p 22 -- edge docker --host=unix:///d.sock exec 'a b'
          """)
  void theCommandNamesItsEngine(String url, Path tls, String context, String command) {
    Endpoint endpoint = new Endpoint(url, tls, Objects.requireNonNullElse(context, ""));

    assertThat(String.join(" ", endpoint.dockerCommand(List.of("exec", "a b")))).isEqualTo(command);
  }

  private static List<String> printed(List<String> command) throws IOException {
    try (BufferedReader output = new ProcessBuilder(command).start().inputReader(UTF_8)) {
      return output.lines().toList();
    }
  }
}
