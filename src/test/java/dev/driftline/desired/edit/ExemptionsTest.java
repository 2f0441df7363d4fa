package dev.driftline.desired.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.driftline.base.Computer;
import dev.driftline.base.Hold;
import dev.driftline.base.Ignores;
import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.source.SuppliedFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.desired.workspace.Workspaces;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExemptionsTest {
  private static final Instant NOW = Instant.parse("2027-01-01T00:00:00Z");
  private static final String WORKSPACE =
      """
      version: 1
      hosts: {a: 'ssh://a', b: 'ssh://b'}
      stacks:
        shop:
          path: shop
          hosts: [a, b]
          ignore:
            - web.labels.built # set by CI
          overrides:
            b: {ignore: [db.image]}
      """;

  @TempDir Path home;

  @Test
  void anIgnoreReachesEveryHostAndAHoldOnlyItsOwn() throws IOException {
    Path file = Files.writeString(home.resolve("driftline.yaml"), WORKSPACE);
    Computer computer = new Computer(Map.of(), home, home);
    Exemptions exemptions = new Exemptions(file, computer);
    Hold hold = Hold.place("web.image", "Bad release: #7", "2h", NOW);

    exemptions.ignore("shop", "*.cpus");
    exemptions.hold(new StackId("shop", "a"), hold);
    List<StackConfig> stacks = Workspaces.read(file, computer).stacks();
    assertThat(stacks)
        .extracting(StackConfig::ignore)
        .containsExactly(List.of("web.labels.built", "*.cpus"), List.of("db.image", "*.cpus"));
    assertThat(stacks).extracting(StackConfig::holds).containsExactly(List.of(hold), List.of());

    exemptions.stopIgnoring("shop", "*.cpus");
    exemptions.lift(new StackId("shop", "a"), hold.field());
    assertThat(file).hasContent(WORKSPACE);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no zone   | {reason: r, until: '2027-01-01T10:00'} | a time with its zone
          no expiry | {reason: r}                            | needs "until"
          no reason | {until: '2027-01-01T10:00Z'}           | needs "reason"
          """)
  void aBadHoldNamesItsLine(String why, String hold, String problem) throws IOException {
    Path file =
        Files.writeString(
            home.resolve("driftline.yaml"), WORKSPACE + "    holds: {web.image: " + hold + "}\n");
    assertThatThrownBy(() -> Workspaces.read(file, new Computer(Map.of(), home, home)))
        .hasMessageStartingWith("driftline.yaml:11")
        .hasMessageContaining(problem);
  }

  @ParameterizedTest(name = "{0} after {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          90m                    | PT0S     | true  | (90 minutes left)
          1w                     | PT0S     | true  | (7 days left)
          4h                     | PT3H59M59S | true | (1 minute left)
          4h                     | PT4H     | false | expired at 2027-01-01 04:00 UTC
          2027-01-01T06:00+02:00 | PT1H     | true  | (3 hours left)
          """)
  void aHoldCoversItsFieldUntilItExpires(
      String expiry, Duration passed, boolean covers, String remark) {
    Ignores ignores =
        new Ignores(
            List.of(), List.of(Hold.place("web.environment", "r", expiry, NOW)), NOW.plus(passed));
    assertThat(ignores.covers("web", "environment.MODE")).isEqualTo(covers);
    assertThat(ignores.holdRemark("web.environment.MODE")).get().asString().contains(remark);
    assertThat(ignores.covers("db", "environment.MODE")).isFalse();
  }

  @Test
  void anyListBecomesAnyOther() {
    Random random = new Random(7);
    List<String> words = List.of("a", "b: c", "1", "it's", "x,y", "#", "");
    Path file = home.resolve("list.yaml");
    for (String start :
        List.of(
            "k: [a, 'b', c,] # end\n",
            "k:\r\n- a # one\r\n- \"b\"\r\n- {c: d}\r\n# end",
            "k: [\n  a,\n  b\n] # end\n")) {
      for (int round = 0; round < 50; round++) {
        ArrayNode wanted =
            Json.array(
                random.ints(1 + random.nextInt(5), 0, words.size()).mapToObj(words::get).toList());
        byte[] edited = YamlEdit.apply(start.getBytes(UTF_8), file, List.of("k"), wanted);
        assertThat((Object) YamlEdit.meaning(edited, file).path("k")).isEqualTo(wanted);
        assertThat(new String(edited, UTF_8)).contains("# end");
      }
    }
  }

  @Test
  void anyValueInAnEnvFileReadsBack() {
    Random random = new Random(7);
    Path file = home.resolve(".env");
    String alphabet = "a '\"\\$#{}=\né";
    for (String old : List.of("1", "'1'", "\"1\nB=2\"")) {
      for (int round = 0; round < 50; round++) {
        String value =
            random
                .ints(random.nextInt(8), 0, alphabet.length())
                .mapToObj(i -> alphabet.substring(i, i + 1))
                .collect(Collectors.joining());
        byte[] edited =
            EnvFileEdit.apply(("A=" + old + "\r\nB=x # why\r\n").getBytes(UTF_8), file, "A", value);
        SourceFiles files =
            new SuppliedFiles(
                Map.of(
                    file,
                    edited,
                    home.resolve("compose.yaml"),
                    "services: {a: {image: a}}".getBytes(UTF_8)),
                new FolderFiles());
        LoadRequest request = Requests.local(home, "p", Map.of());
        assertThat(ComposeLoader.load(request, files).variables())
            .containsEntry("A", value)
            .containsEntry("B", "x");
      }
    }
  }
}
