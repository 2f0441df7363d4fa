package dev.driftline.desired.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.Computer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PreferencesTest {
  @TempDir Path home;

  private Computer computer() {
    return new Computer(Map.of("DRIFTLINE_HOME", "state"), home, home);
  }

  private Path store(String text) throws IOException {
    return Files.writeString(
        Files.createDirectories(home.resolve("state")).resolve("preferences.json"), text);
  }

  @ParameterizedTest(name = "{0} with {1}={2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Linux      | NONE           | x        | /home/me/.local/state/driftline
          Linux      | XDG_STATE_HOME | /state   | /state/driftline
          Linux      | XDG_STATE_HOME | relative | /home/me/.local/state/driftline
          Mac OS X   | NONE           | x        | /home/me/Library/Application Support/Driftline
          Windows 11 | LOCALAPPDATA   | /local   | /local/Driftline
          Mac OS X   | DRIFTLINE_HOME | ~/dl     | /home/me/dl
          """)
  void theStateFolderIsThePlatforms(String system, String variable, String value, Path expected) {
    Computer computer = new Computer(Map.of(variable, value), Path.of("/home/me"), home);

    assertThat(StateFolder.of(computer, system).path()).isEqualTo(expected);
  }

  @Test
  void readingCreatesNothingAndWritingIsPrivate() throws IOException {
    Preferences preferences = Preferences.load(computer());
    assertThat(home).isEmptyDirectory();

    preferences.put("theme", "dark");

    assertThat(Files.getPosixFilePermissions(home.resolve("state")))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(Files.getPosixFilePermissions(home.resolve("state/preferences.json")))
        .isEqualTo(PosixFilePermissions.fromString("rw-------"));
  }

  @Test
  void twoWindowsKeepEachOthersValues() {
    Preferences one = Preferences.load(computer());
    Preferences other = Preferences.load(computer());

    one.put("theme", "dark");
    other.put("width", "900");

    assertThat(Preferences.load(computer()).get("theme")).contains("dark");
    assertThat(Preferences.load(computer()).get("width")).contains("900");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"version\": 1, \"val",
        "[1",
        "[]",
        "{\"version\": 1, \"values\": [1]}",
        "\0\0\0\0\0"
      })
  void aDamagedFileIsSetAside(String damaged) throws IOException {
    store(damaged);

    Preferences.load(computer()).put("theme", "dark");

    assertThat(Preferences.load(computer()).get("theme")).contains("dark");
    store("again");
    Preferences.load(computer()).put("theme", "light");
    assertThat(home.resolve("state/preferences.json.damaged")).hasContent(damaged);
    assertThat(home.resolve("state/preferences.json.damaged-2")).hasContent("again");
  }

  @Test
  void aNewerFileIsLeftAlone() throws IOException {
    String newer = "{\"version\": 2, \"values\": {\"theme\": \"sepia\"}}";
    Path file = store(newer);
    Preferences preferences = Preferences.load(computer());
    assertThat(preferences.get("theme")).isEmpty();

    preferences.put("theme", "dark");

    assertThat(preferences.get("theme")).contains("dark");
    assertThat(file).hasContent(newer);
  }

  @Test
  void worksWhereNothingCanBeWritten() throws IOException {
    Files.writeString(home.resolve("state"), "a file in the folder's place");
    Preferences preferences = Preferences.load(computer());

    preferences.put("theme", "dark");

    assertThat(preferences.get("theme")).contains("dark");
    assertThatThrownBy(() -> StateFolder.of(computer()).write("x", new byte[0]))
        .hasMessageContaining("Set DRIFTLINE_HOME");
  }
}
