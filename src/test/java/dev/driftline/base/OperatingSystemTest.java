package dev.driftline.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OperatingSystemTest {
  @ParameterizedTest
  @CsvSource({
    "Windows 11, WINDOWS, 1",
    "Mac OS X, MACOS, 2",
    "Linux, LINUX, 2",
    "FreeBSD, LINUX, 2"
  })
  void onlyWindowsIgnoresCaseInVariables(String name, OperatingSystem system, int count) {
    Map<String, String> variables = OperatingSystem.named(name).variables(Map.of("Path", "old"));
    variables.put("PATH", "new");

    assertThat(OperatingSystem.named(name)).isEqualTo(system);
    assertThat(variables).hasSize(count).containsEntry("Path", count == 1 ? "new" : "old");
    assertThat(system.noRouteAdvice().contains("Local Network"))
        .isEqualTo(system == OperatingSystem.MACOS);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          WINDOWS | ssh.exe        | C:\\a\\b         | C:\\a\\b
          WINDOWS | ssh.exe        | ``               | ""
          WINDOWS | ssh.exe        | echo "$x"        | "echo \\"$x\\""
          WINDOWS | sh.exe         | 'a'              | "'a'"
          WINDOWS | docker.exe     | C:\\my files\\   | "C:\\my files\\\\"
          WINDOWS | C:\\code.CMD   | a&b.yaml:3       | "a&b.yaml:3"
          WINDOWS | cmd.exe        | type "a b" > out | "type "a b" > out"
          MACOS   | ssh            | echo "$x"        | echo "$x"
          LINUX   | code.cmd       | 100%             | 100%
          """)
  void quotesAnArgument(OperatingSystem system, String program, String argument, String passed) {
    assertThat(system.commandLine(program, List.of(argument))).containsExactly(program, passed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\"b", "%TEMP%", "!a!", "a\nb"})
  void aBatchFileGetsNothingThatCmdWouldActOn(String argument) {
    assertThatThrownBy(
            () -> OperatingSystem.WINDOWS.commandLine("C:\\bin\\code.cmd", List.of(argument)))
        .hasMessageStartingWith("code.cmd is a batch file");
  }

  @Test
  void aWindowsProgramSplitsItsLineIntoTheSameArguments() {
    Random random = new Random(14);
    for (int round = 0; round < 2000; round++) {
      List<String> arguments =
          Stream.generate(() ->
                  random
                      .ints(random.nextInt(7), 0, 8)
                      .mapToObj(at -> "a \t\"\\\\$\n".substring(at, at + 1))
                      .collect(Collectors.joining()))
              .limit(3)
              .toList();
      String line = String.join(" ", OperatingSystem.WINDOWS.commandLine("x.exe", arguments));

      assertThat(split(line).subList(1, 4)).as(line).isEqualTo(arguments);
    }
  }

  @Test
  void theWindowsLauncherHidesNoVariableFromTheProgramsThatDriftlineRuns() throws IOException {
    String launcher = Files.readString(Path.of("packaging/dist/bin/driftline.cmd"));

    assertThat(
            Pattern.compile("\\bset (?:/p )?\"?(\\w+)=")
                .matcher(launcher)
                .results()
                .map(set -> set.group(1)))
        .isNotEmpty()
        .allMatch(name -> name.startsWith("_driftline_"));
  }

  /** By the rules of Microsoft's C runtime. */
  private static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    StringBuilder word = new StringBuilder();
    boolean quoted = false;
    int backslashes = 0;
    for (char next : (line + " ").toCharArray()) {
      if (next == '\\') {
        backslashes++;
        continue;
      }
      word.repeat('\\', next == '"' ? backslashes / 2 : backslashes);
      if (next == '"' && backslashes % 2 == 0) {
        quoted = !quoted;
      } else if (!quoted && (next == ' ' || next == '\t')) {
        words.add(word.toString());
        word.setLength(0);
      } else {
        word.append(next);
      }
      backslashes = 0;
    }
    return words;
  }
}
