package dev.driftline.actual.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuildContextTest {
  @TempDir Path temp;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          edited file        | src/main.c    | new                 | true
          new file           | src/other.c   | new                 | true
          ignored Dockerfile | Dockerfile    | FROM other          | true
          exception          | logs/keep.log | new                 | true
          own ignore file    | Dockerfile.dockerignore | src       | true
          ignored file       | logs/run.log  | new                 | false
          ignored anywhere   | src/main.o    | new                 | false
          git's own files    | .git/index    | new                 | false
          """)
  void followsTheFilesThatABuildSees(String why, String file, String content, boolean changes)
      throws IOException {
    ObjectNode build = checkout("a");
    Optional<String> before = BuildContext.digest(build);

    write("a/" + file, content);

    assertThat(!BuildContext.digest(build).equals(before)).isEqualTo(changes);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          argument        | {"args":{"A":"2","B":"1"}}           | true
          target          | {"target":"test"}                    | true
          inline file     | {"dockerfile_inline":"FROM scratch"} | true
          another context | {"additional_contexts":{"b":"docker-image://b"}} | true
          order           | {"args":{"B":"1","A":"1"}}           | false
          default spelled | {"dockerfile":"./Dockerfile"}        | false
          caching         | {"no_cache":true,"x-note":1}         | false
          """)
  void followsTheOptionsThatShapeTheImage(String why, String options, boolean changes)
      throws IOException {
    ObjectNode build = checkout("a");
    ObjectNode changed = build.deepCopy().setAll((ObjectNode) Json.parse(options));

    assertThat(!BuildContext.digest(changed).equals(BuildContext.digest(build))).isEqualTo(changes);
  }

  @Test
  void isTheSameForAnotherCheckoutUntilAFileBecomesAProgram() throws IOException {
    Optional<String> first = BuildContext.digest(checkout("a"));
    ObjectNode other = checkout("élse where/b");
    Path file =
        Files.setLastModifiedTime(temp.resolve("élse where/b/src/main.c"), FileTime.fromMillis(0));
    assertThat(BuildContext.digest(other)).isPresent().isEqualTo(first);

    assertThat(file.toFile().setExecutable(true)).isTrue();

    assertThat(BuildContext.digest(other)).isNotEqualTo(first);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://example.com/app.git#main",
        "git@example.com:app.git",
        "github.com/example/app"
      })
  void hasNoneForARemoteContext(String context) {
    assertThat(BuildContext.digest(Json.object().put("context", context))).isEmpty();
  }

  @Test
  void namesWhatItCannotRead() throws IOException {
    ObjectNode build = checkout("a");
    assertThatThrownBy(() -> BuildContext.digest(build.deepCopy().put("dockerfile", "Absent")))
        .hasMessageContaining("Absent, which does not exist");

    write("a/.dockerignore", "ok\n[a-");

    assertThatThrownBy(() -> BuildContext.digest(build)).hasMessageStartingWith(".dockerignore:2:");
  }

  private ObjectNode checkout(String folder) throws IOException {
    write(folder + "/Dockerfile", "FROM scratch");
    write(
        folder + "/.dockerignore",
        "\uFEFFDockerfile*\r\n# notes\r\n/logs/\r\n!logs/keep.log\r\n**/*.o\r\n");
    write(folder + "/src/main.c", "old");
    write(folder + "/logs/keep.log", "old");
    return Json.object()
        .put("context", temp.resolve(folder).toString())
        .set("args", Json.object().put("A", "1").put("B", "1"));
  }

  private void write(String file, String content) throws IOException {
    Files.createDirectories(temp.resolve(file).getParent());
    Files.writeString(temp.resolve(file), content);
  }
}
