package dev.driftline.feature.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExportTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
          """
          plain             ¦ shop                 ¦ shop
          formula           ¦ =SUM(A1)             ¦ '=SUM(A1)
          plus              ¦ +1                   ¦ '+1
          minus             ¦ -1                   ¦ '-1
          at                ¦ @x                   ¦ '@x
          after a tab       ¦ ~\t=1~               ¦ ' =1
          after a semicolon ¦ a;=1                 ¦ "a;'=1"
          after a new line  ¦ ~a\n=1~              ¦ a =1
          comma and quote   ¦ say "a", then        ¦ "say ""a"", then"
          """)
  void aCellIsNeverAFormula(String why, String text, String cell) {
    assertThat(HistoryCsv.cell(text)).isEqualTo(cell);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '¦',
      quoteCharacter = '~',
      textBlock =
          """
          plain    ¦ web differs.          ¦ web differs.
          cell end ¦ a|b                   ¦ a\\|b
          html     ¦ <img src=x>           ¦ \\<img src=x\\>
          link     ¦ [a](b)                ¦ \\[a\\](b)
          address  ¦ see http://x.test/a_b ¦ see `http://x.test/a_b`
          mention  ¦ @team #12             ¦ `@team` `#12`
          fence    ¦ `@x`                  ¦ `` `@x` ``
          new line ¦ ~a\n# b~              ¦ a\\\\n\\# b
          escape   ¦ a\033b                ¦ a\\\\u001bb
          """)
  void markdownTextStaysText(String why, String text, String written) {
    assertThat(Markdown.text(text)).isEqualTo(written);
  }

  @Test
  void aReportHasVerdictsTroublesAndMaskedValues() {
    Finding changed =
        Finding.drift(Kind.CHANGED, Remedy.RECREATE, "environment.TOKEN differs.")
            .forService("web")
            .onField("environment.TOKEN", Shown.of("hunter2").maskedAs(Shown.MASK), null)
            .at(new Origin(Path.of("compose.yaml"), 7));
    Report report =
        new Report(
            List.of(
                new HostReport(
                    "edge", "ssh://edge", "No <route>.", null, List.of(), Instant.EPOCH)),
            List.of(
                new StackReport(
                    new StackId("shop", "edge"),
                    "shop",
                    SyncState.DRIFTED,
                    Health.HEALTHY,
                    List.of(changed),
                    List.of(),
                    List.of())));

    assertThat(DriftReport.markdown(report).lines())
        .containsSubsequence(
            "Drifted: 1.",
            "| shop | edge | **Drifted** | Healthy |",
            "| edge | **Unreachable** | 1970-01-01T00:00:00Z | No \\<route\\>. |",
            "## shop on edge",
            "| Drift | web | environment.TOKEN differs. | `(secret)` | *not set* | recreate | compose.yaml:7 |");
  }
}
