package dev.driftline.desired.compose.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SyntaxTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "90s, 1m30s",
    "1d, 24h0m0s",
    "1w1.5h, 169h30m0s",
    "1500ms, 1.5s",
    "1500us, 1.5ms",
    ".5us, 500ns",
    "0, 0s",
    "-1m, -1m0s"
  })
  void printsDurationsAsComposeDoes(String written, String printed) {
    assertThat(Durations.format(Durations.parse(written))).isEqualTo(printed);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "10", "s", "1x", "1s ", "-", "999999999999h"})
  void refusesOtherDurations(String written) {
    assertThatThrownBy(() -> Durations.parse(written)).isInstanceOf(SyntaxException.class);
  }

  @Test
  void everyDurationReadsBack() {
    Random random = new Random(1);
    for (int run = 0; run < 2_000; run++) {
      long nanos = random.nextLong() >> random.nextInt(1, 64);
      assertThat(Durations.parse(Durations.format(nanos))).isEqualTo(nanos);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "512, 512",
    "-1, -1",
    "1b, 1",
    "2k, 2048",
    "1MB, 1048576",
    "1.5GiB, 1610612736",
    "1 g, 1073741824"
  })
  void readsSizes(String written, long bytes) {
    assertThat(Sizes.parse(written)).isEqualTo(bytes);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          quotes join         | a"b c"'d'     | [ab cd]
          an empty word       | a "" b        | [a, , b]
          an escaped space    | a\\ b c       | [a b, c]
          a substitution      | $(a "b") `c d` | [$(a "b"), `c d`]
          an operator ends it | a && b        | [a]
          a redirection       | a 2>b         | [a]
          not a descriptor    | a 2x>b        | [a, 2x]
          """)
  void splitsCommands(String rule, String line, String words) {
    assertThat(ShellWords.split(line).words()).hasToString(words);
  }

  @Test
  void anyQuotedWordsSplitBack() {
    Random random = new Random(2);
    for (int run = 0; run < 1_000; run++) {
      List<String> words =
          Stream.generate(() ->
                  random
                      .ints(random.nextInt(6), ' ', 127)
                      .mapToObj(Character::toString)
                      .collect(Collectors.joining()))
              .limit(3)
              .toList();
      String line =
          words.stream()
              .map(word -> "'" + word.replace("'", "'\\''") + "'")
              .collect(Collectors.joining(" "));
      assertThat(ShellWords.split(line)).isEqualTo(new ShellWords(words, false));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "80, '', '', 80, tcp",
    "81:80/UDP, '', 81, 80, udp",
    "10.0.0.1::80, 10.0.0.1, '', 80, tcp",
    "[::1]:81:80, ::1, 81, 80, tcp",
    "::1:81:80, ::1, 81, 80, tcp",
    "81-89:80, '', 81-89, 80, tcp"
  })
  void readsPorts(String written, String hostIp, String published, int target, String protocol) {
    assertThat(PortMapping.parse(written))
        .containsExactly(new PortMapping(hostIp, published, target, protocol));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "0",
        "80:",
        "2-1",
        "1-3:1-2",
        "80/icmp",
        "1.2.3:80:80",
        "256.0.0.1:80:80",
        "80: 80"
      })
  void refusesOtherPorts(String written) {
    assertThatThrownBy(() -> PortMapping.parse(written)).isInstanceOf(SyntaxException.class);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "/a, '', /a, false",
    "data:/a:ro, data, /a, false",
    "./b:/a, ./b, /a, true",
    "C:\\b:/a, C:\\b, /a, true"
  })
  void readsMounts(String written, String source, String target, boolean bind) {
    assertThat(MountSpec.parse(written))
        .extracting(MountSpec::source, MountSpec::target, MountSpec::isBind)
        .containsExactly(source, target, bind);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"/a//b/./, /a/b", "/../a, /a", "a/../.., ..", "'', ."})
  void cleansPaths(String written, String clean) {
    assertThat(PosixPaths.clean(written)).isEqualTo(clean);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({"1.10, 1.1", "1e3, 1000", "0.00001, 1e-05", "12345678.0, 1.2345678e+07", "-0.0, -0"})
  void printsDecimalsAsComposeDoes(double number, String text) {
    assertThat(GoText.of(number)).isEqualTo(text);
  }
}
