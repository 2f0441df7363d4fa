package dev.driftline.fleet.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogTextTest {
  private static final String STAMP = "2026-01-02T03:04:05.6Z";
  private static final Instant TIME = Instant.parse(STAMP);

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          colours          | ~[31mred~[0m     | red
          a title          | ~]0;title~\\text | text
          a word in colour | is hun~[1mter2   | is hunter2
          accents stay     | café             | café
          """)
  void escapesGo(String name, String printed, String shown) {
    assertThat(new LogText(false).parse(STAMP + " " + printed.replace('~', '\033')))
        .isEqualTo(new LogText.Parsed(TIME, "", shown));
  }

  @Test
  void aLongLineLosesItsInnerPrefixesAndItsRestKeepsTheTimeAndTheTask() {
    String prefix = STAMP + " com.docker.swarm.node.id=n,com.docker.swarm.task.id=t1 ";
    String start = "x".repeat(16 * 1024 - 3) + "hun";
    LogText log = new LogText(true);

    assertThat(log.parse(prefix + start + prefix + "ter2"))
        .isEqualTo(new LogText.Parsed(TIME, "t1", start + "ter2"));
    assertThat(log.parse("and the rest")).isEqualTo(new LogText.Parsed(TIME, "t1", "and the rest"));
  }

  @Test
  void anyTextParsesAndComesOutWithoutControlCharacters() {
    Random random = new Random(18);
    List<String> pieces =
        List.of(
            STAMP,
            " ",
            "\033",
            "[",
            "]",
            "m",
            "\007",
            "com.docker.swarm.task.id=",
            "é",
            "\u202e",
            ",",
            "a");
    for (int round = 0; round < 2_000; round++) {
      String raw =
          random
              .ints(random.nextInt(8), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      assertThat(new LogText(random.nextBoolean()).parse(raw).text())
          .as(raw)
          .doesNotContainPattern("[\\p{Cc}\\p{Cf}]");
    }
  }

  /** Each line is a task's letter and a second. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          the last line comes again    | a1 a2    | a2 a3       | a3
          a clock of whole seconds     | a1 a2 a2 | a2 a2 a2 a3 | a2 a3
          a node whose clock is behind | a9 b1    | b1 a9 b2 c1 | b2 c1
          errors overtake the output   | a2 a1    | a2 a4 a3    | a4 a3
          """)
  void aSecondRequestRepeatsNothingAndLosesNothing(
      String name, String first, String second, String fresh) {
    LogPosition position = new LogPosition();
    UnaryOperator<String> request =
        lines -> {
          var _ = position.resume();
          return Stream.of(lines.split(" ", -1))
              .filter(line ->
                  position.advance(
                      line.substring(0, 1),
                      Instant.ofEpochSecond(Long.parseLong(line.substring(1)))))
              .collect(Collectors.joining(" "));
        };

    assertThat(request.apply(first)).isEqualTo(first);
    assertThat(request.apply(second)).isEqualTo(fresh);
  }
}
