package dev.driftline.app.ui.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import dev.driftline.base.Origin;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditorTest {
  @TempDir Path home;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a known editor      | ''                  | -g,@:12
          the chosen one      | mine +{line} {file} | +12,@
          one without a place | mine                | @
          """)
  void aFileStaysOneArgument(String name, String chosen, String arguments) {
    Stream.of("code", "mine").forEach(program -> Lab.script(home.resolve(program), "true"));
    Computer computer =
        new Computer(Map.of("PATH", home.toString(), "DRIFTLINE_EDITOR", chosen), home, home);
    Path file = home.resolve("my stack; x/compose.yaml");

    assertThat(Editor.command(computer, new Origin(file, 12)).command().stream().skip(1))
        .containsExactly(arguments.replace("@", file.toString()).split(",", -1));
  }

  @Test
  void withNoEditorItSaysWhatToSet() {
    assertThatThrownBy(
            () -> Editor.command(new Computer(Map.of(), home, home), new Origin(home, 1)))
        .hasMessageContaining("DRIFTLINE_EDITOR");
  }
}
