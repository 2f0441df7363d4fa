package dev.driftline.desired.compose.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.OperatingSystem;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariablesTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          bare and braced        | $SET-${SET}x              | v-vx
          unset is blank         | a${UNSET}b                | ab
          doubled dollar         | $$SET $$$SET              | $SET $v
          lone dollar            | $1 $ a$                   | $1 $ a$
          default when empty     | ${EMPTY:-d}${EMPTY-e}     | d
          nested default         | ${UNSET:-${NONE:-$SET}y}z | vyz
          alternative            | ${SET:+a}${EMPTY:+b}${EMPTY+c}${UNSET+d} | ac
          unused error           | ${SET:-${UNSET:?no}}      | v
          braces in a default    | ${UNSET:-{{.Name}}}       | {{.Name}}
          empty braces           | ${UNSET:-{}}              | {}
          the project's name     | $COMPOSE_PROJECT_NAME     | shop
          """)
  void interpolates(String rule, String template, String expected) {
    Folder folder =
        Folder.web("user: '" + template + "'").variable("SET", "v").variable("EMPTY", "");

    assertThat(folder.load().service("web").path("user").asText()).isEqualTo(expected);
  }

  /** A pilcrow stands for a line break. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          export and spaces          | export A = b c  # note  | b c
          a colon separates too      | A: b                    | b
          a hash inside a value      | A=b#c                   | b#c
          single quotes are literal  | A='$SET \\n \\'x'       | $SET \\n 'x
          double quotes have escapes | A="$SET\\n\\$SET\\"\\0101" | v¶$SET"A
          quotes span lines          | A="b¶c"                 | b¶c
          an earlier line            | B=1¶A=${B}2             | 12
          the project's value wins   | SET=mine¶A=$SET         | v
          the last line wins         | A=1¶A=2                 | 2
          a bare name inherits       | SET¶A=$SET              | v
          """)
  void readsEnvFiles(String rule, String text, String expected) {
    Folder folder =
        Folder.web("env_file: e").file("e", text.replace('¶', '\n')).variable("SET", "v");

    assertThat(folder.load().service("web").at("/environment/A").asText())
        .isEqualTo(expected.replace('¶', '\n'));
  }

  @Test
  void anyTextSurvivesQuotingAndInterpolation() {
    Random random = new Random(3);
    for (int run = 0; run < 300; run++) {
      String text =
          random
              .ints(random.nextInt(12), 0, 14)
              .mapToObj(i -> "${}\\\"'#= \n:-aé".substring(i, i + 1))
              .collect(Collectors.joining());
      String quoted = text.replace("\\", "\\\\").replace("\"", "\\\"").replace("$", "\\$");

      Project project = Folder.web("user: '${A}'").file(".env", "A=\"" + quoted + "\"\n").load();

      assertThat(project.service("web").path("user").asText()).isEqualTo(text);
    }
  }

  @Test
  void aRawEnvFileKeepsQuotesAndDollars() {
    Folder folder = Folder.web("env_file: [{path: e, format: raw}]").file("e", "A='$B' # c");

    assertThat(folder.load().service("web").at("/environment/A").asText()).isEqualTo("'$B' # c");
  }

  @Test
  void labelsWinOverLabelFiles() {
    assertThat(Folder.web("label_file: l, labels: [b=2]").file("l", "a=1\nb=1").webAt("/labels"))
        .isEqualTo("{'a':'1','b':'2'}");
  }

  @Test
  void dotEnvChoosesFilesProfilesAndName() {
    Folder folder =
        new Folder()
            .file(
                ".env",
                "COMPOSE_FILE=a.yaml,b.yaml\nCOMPOSE_PATH_SEPARATOR=,\nCOMPOSE_PROFILES=x, one\nCOMPOSE_PROJECT_NAME=named")
            .file("a.yaml", "name: other\nservices: {a: {image: x, profiles: [one]}}")
            .file("b.yaml", "services: {b: {image: x, profiles: [two]}}");

    assertThat(folder.load().name()).isEqualTo("named");
    assertThat(folder.load().inactiveServices()).containsExactly("b");
    assertThat(folder.profiles("two").load().inactiveServices()).containsExactly("a");
    assertThat(folder.profiles("*").load().inactiveServices()).isEmpty();
  }

  @Test
  void anIncludedSecretReadsItsOwnEnvFile() {
    String part =
        "services: {%1$s: {image: x, secrets: [%1$s]}}\nsecrets: {%1$s: {environment: TOKEN}}";
    Folder folder =
        Folder.of("include: [a/c.yaml]")
            .file("a/c.yaml", part.formatted("a"))
            .file("a/.env", "TOKEN=1");

    assertThat(folder.load().variables()).containsEntry("TOKEN", "1");

    folder
        .file("compose.yaml", "include: [a/c.yaml, b/c.yaml]")
        .file("b/c.yaml", part.formatted("b"))
        .file("b/.env", "TOKEN=2");
    assertThatThrownBy(folder::load).hasMessageContaining("TOKEN different values");
  }

  @ParameterizedTest
  @CsvSource({"WINDOWS, x x", "MACOS, ' '", "LINUX, ' '"})
  void onlyWindowsFindsTheShellsVariablesInAnyCase(
      OperatingSystem system, String expected, @TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("compose.yaml"), "services: {web: {image: i, user: '$PATH $A'}}");
    Files.writeString(folder.resolve(".env"), "A=$path");
    LoadRequest request =
        new LoadRequest(
            folder,
            false,
            "shop",
            List.of(),
            List.of(),
            null,
            system.variables(Map.of("Path", "x")),
            List.of(),
            new HostPaths.Local(folder));

    assertThat(ComposeLoader.load(request, new FolderFiles()).service("web").path("user").asText())
        .isEqualTo(expected);
  }
}
