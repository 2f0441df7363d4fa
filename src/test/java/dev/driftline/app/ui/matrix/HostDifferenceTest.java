package dev.driftline.app.ui.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.Reports;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison.Verdict;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import org.junit.jupiter.api.Test;

class HostDifferenceTest {
  @Test
  void listsWhatRunsDifferentlyAndMasksOnBothWhatIsSecretOnEither() {
    StackReport atlas =
        Reports.stack(
            "shop",
            "atlas",
            SyncState.DRIFTED,
            Reports.service(
                "web",
                SyncState.DRIFTED,
                Reports.field("restart", "always", "always", Verdict.MATCHES),
                Reports.field("environment.REGION", "eu", "eu", Verdict.MATCHES),
                Reports.secret("environment.KEY", "new-horse", "old-horse")),
            Reports.service("jobs", SyncState.MISSING));
    StackReport birch =
        Reports.stack(
            "shop",
            "birch",
            SyncState.IN_SYNC,
            Reports.service(
                "web",
                SyncState.IN_SYNC,
                Reports.field("restart", "always", "always", Verdict.MATCHES),
                Reports.field("environment.REGION", "us", "us", Verdict.MATCHES),
                Reports.field("environment.KEY", "new-horse", "new-horse", Verdict.MATCHES)),
            Reports.service("jobs", SyncState.IN_SYNC));

    assertThat(HostDifference.between(atlas, birch))
        .containsExactly(
            new HostDifference("jobs", "containers", "0", "1", false),
            new HostDifference("web", "environment.KEY", Shown.MASK, Shown.MASK, false),
            new HostDifference("web", "environment.REGION", "eu", "us", true));
  }
}
