package dev.driftline.app.ui.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.ManualExecutor;
import dev.driftline.app.ui.state.Reports;
import dev.driftline.app.ui.state.ScriptedFleet;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.SyncState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveViewModelsTest {
  private final ScriptedFleet fleet = new ScriptedFleet();
  private final Threads threads = new Threads(Runnable::run, Runnable::run);
  private final FleetViewModel model = new FleetViewModel(fleet.opener(), threads);
  private final ManualExecutor settling = new ManualExecutor();

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          drift at the start is no news | mode mode           | ''
          once for each cause           | - mode mode         | web: mode
          only the new field            | mode mode,port      | web: port
          again after it has gone       | - mode - mode       | web: mode;web: mode
          not again after an outage     | - mode unknown mode | web: mode
          not what passes in a moment   | - mode! -           | ''
          """)
  void announces(String name, String reads, String announced) {
    AlertsViewModel alerts = new AlertsViewModel(model, settling);
    List<String> heard = new ArrayList<>();
    for (String read : reads.split(" ", -1)) {
      fleet.report = report(read.replace("!", ""));
      model.refresh();
      if (!read.endsWith("!")) {
        settling.runAll();
      }
      alerts.alerts().forEach(alert -> heard.add(alert.text()));
      alerts.alerts().clear();
    }

    assertThat(String.join(";", heard)).isEqualTo(announced);
  }

  @Test
  void aLostHostIsMarkedWithItsAgeUntilItIsBack() {
    HostReport old =
        new HostReport(
            "atlas", "ssh://atlas", null, "Docker", List.of(), Instant.now().minusSeconds(9000));
    fleet.report = new Report(List.of(old), List.of(Reports.shop()));
    LiveViewModel live = new LiveViewModel(model, threads);
    model.refresh();
    assertThat(live.freshness().getValue()).isEqualTo("Live");

    fleet.watcher.lost("atlas", Instant.now().minusSeconds(3700));
    assertThat(live.freshness().getValue()).isEqualTo("Stale: atlas, last seen 1 h ago");

    fleet.watcher.following("atlas");
    assertThat(live.freshness().getValue()).isEqualTo("Live");
  }

  private static Report report(String fields) {
    List<Finding> drift =
        Stream.of(fields.split(",", -1))
            .filter(field -> !Set.of("-", "unknown").contains(field))
            .map(field ->
                Finding.drift(Kind.CHANGED, Remedy.RECREATE, "differs")
                    .forService("web")
                    .onField(field, null, null))
            .toList();
    SyncState known = drift.isEmpty() ? SyncState.IN_SYNC : SyncState.DRIFTED;
    return new Report(
        List.of(Reports.host("atlas", null)),
        List.of(
            Reports.stack("shop", "atlas", fields.equals("unknown") ? SyncState.UNKNOWN : known)
                .plus(drift)));
  }
}
