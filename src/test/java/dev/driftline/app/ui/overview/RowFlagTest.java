package dev.driftline.app.ui.overview;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.Reports;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import org.junit.jupiter.api.Test;

class RowFlagTest {
  @Test
  void aHoldShowsOnItsStacksRow() {
    FieldComparison held = Reports.field("mem_limit", "64m", "96m", FieldComparison.Verdict.HELD);
    StackReport stack =
        Reports.stack(
            "shop", "atlas", SyncState.IN_SYNC, Reports.service("web", SyncState.IN_SYNC, held));

    assertThat(RowFlag.of(new Subject.OfStack(stack)).map(Look::word)).contains("Held");
  }
}
