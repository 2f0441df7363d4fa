package dev.driftline.desired.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GitIncludeTest {
  private static final Origin LINE = new Origin(Path.of("compose.yaml"), 3);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://example.com/a/b.git                    | https://example.com/a/b.git HEAD
          https://example.com/b.git#v1:web/compose.yaml  | https://example.com/b.git v1 web/compose.yaml
          git@example.com:a/b.git#:web                   | git@example.com:a/b.git HEAD web
          ssh://git@example.com:2222/b#release/1         | ssh://git@example.com:2222/b release/1
          github.com/a/b#main                            | https://github.com/a/b main
          https://example.com/b.git?tag=v2&subdir=/web   | https://example.com/b.git v2 web
          https://example.com/compose.yaml               |
          oci://example.com/a                            |
          file:///srv/a.git                              |
          ./github.com/a/b                               |
          parts/db.yaml                                  |
          """)
  void readsTheAddressesThatComposeDoes(String written, String expected) {
    assertThat(
            GitInclude.parse(written, LINE)
                .map(git -> String.join(" ", git.url(), git.ref(), git.path()).strip()))
        .isEqualTo(Optional.ofNullable(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "#main:../x, leads outside",
    "#main:C:x, leads outside",
    "#a..b, does not name",
    "?depth=1, takes only",
    "?, takes only"
  })
  void refusesWithTheLineAndWithoutTheAddress(String ending, String message) {
    assertThatThrownBy(() -> GitInclude.parse("https://me:CANARY@example.com/a.git" + ending, LINE))
        .hasMessageStartingWith("compose.yaml:3")
        .hasMessageContaining(message)
        .hasMessageNotContaining("CANARY");
  }

  @Test
  void anyTextIsRefusedClearlyOrStaysInsideTheRepository() {
    Random random = new Random(11);
    List<String> pieces =
        List.of("#", ":", "/", "..", "a", "?", "&", "subdir=", "ref=", "\\", "\0");
    Path root = Path.of("root");
    for (int round = 0; round < 3000; round++) {
      String written =
          "git@h:r"
              + random
                  .ints(6, 0, pieces.size())
                  .mapToObj(pieces::get)
                  .collect(Collectors.joining());
      try {
        GitInclude.parse(written, LINE)
            .ifPresent(git ->
                assertThat(root.resolve(git.path()).normalize()).as(written).startsWithRaw(root));
      } catch (InputException e) {
        assertThat(e.origin()).isEqualTo(LINE);
      }
    }
  }
}
