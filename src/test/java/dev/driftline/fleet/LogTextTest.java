package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Shown;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogTextTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          colours            | ~[31mred~[0m        | red
          a title            | ~]0;title~\\text    | text
          a secret in colour | is hun~[1mter2      | is (secret)
          """)
  void escapesGoBeforeTheMask(String name, String printed, String shown) {
    LogLine line =
        new LogText("web", text -> text.replace("hunter2", Shown.MASK))
            .parse("2026-01-02T03:04:05.6Z " + printed.replace('~', '\033'));

    assertThat(line).isEqualTo(new LogLine(Instant.parse("2026-01-02T03:04:05.6Z"), "web", shown));
  }

  @Test
  void theRestOfALongLineKeepsTheHostsTime() {
    LogText log = new LogText("web", text -> text);
    log.parse("2001-02-03T04:05:06Z the start");

    assertThat(log.parse("and the rest"))
        .isEqualTo(new LogLine(Instant.parse("2001-02-03T04:05:06Z"), "web", "and the rest"));
  }
}
