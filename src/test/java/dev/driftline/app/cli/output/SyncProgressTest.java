package dev.driftline.app.cli.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.SampleReport;
import dev.driftline.drift.apply.StepState;
import java.io.StringReader;
import java.io.StringWriter;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SyncProgressTest {
  private final StringWriter err = new StringWriter();
  private Instant now = Instant.EPOCH;

  private SyncProgress progress(String keys, boolean yes) {
    Terminal terminal =
        new Terminal(
            new StringWriter(), err, keys == null ? null : new StringReader(keys), false, true);
    return new SyncProgress(
        SampleReport.PLAN, false, new LiveSteps(terminal, false), yes, () -> false, () -> now);
  }

  @Test
  void aLogGetsEveryChangeOfStateButFewDetails() {
    SyncProgress progress = progress(null, true);
    for (int tenths = 0; tenths < 150; tenths++) {
      now = Instant.ofEpochMilli(100L * tenths);
      progress.step(0, StepState.RUNNING, tenths + " MB");
    }
    progress.step(0, StepState.FAILED, "no space\nleft");

    assertThat(err.toString().lines())
        .containsExactly(
            "  [1/2] running  create network shop_default: 0 MB",
            "  [1/2] running  create network shop_default: 100 MB",
            "  [1/2] failed   create network shop_default: no space\\nleft");
    assertThat(progress.finalStates()).containsExactly(StepState.FAILED, StepState.SKIPPED);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "--yes,, true, true",
    "no terminal,, false, false",
    "typed yes, Yes, false, true",
    "typed nothing, '', false, false"
  })
  void aRevertNeedsAYes(String why, String keys, boolean yes, boolean reverts) {
    assertThat(progress(keys, yes).confirmRevert("Go back?")).isEqualTo(reverts);
  }
}
