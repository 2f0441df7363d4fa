package dev.driftline.app.ui.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.ChangesViewModel;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Reports;
import dev.driftline.app.ui.state.ScriptedFleet;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Report;
import dev.driftline.feature.timeline.Event;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LiveViewModelsTest {
  private final ScriptedFleet fleet = new ScriptedFleet();
  private final Threads threads = new Threads(Runnable::run, Runnable::run);
  private final FleetViewModel model = new FleetViewModel(fleet.opener(), threads);

  @Test
  void anIncidentsEndTakesThePlaceOfItsAlertAndWhatWasFoundAtTheStartIsNone() {
    ChangesViewModel changes = new ChangesViewModel();
    changes.recorded(
        List.of(
            Event.ofHost("atlas", "Refused.", Instant.EPOCH, Event.Alert.FOUND),
            Event.ofHost("birch", "Refused.", Instant.EPOCH, Event.Alert.NEW)));
    assertThat(changes.alerts()).map(Event::title).containsExactly("Host birch is unreachable");
    changes.recorded(List.of(Event.ofHost("birch", null, Instant.EPOCH, Event.Alert.NEW)));
    assertThat(changes.alerts()).map(Event::title).containsExactly("Host birch answers again");
  }

  @Test
  void aLostHostIsMarkedWithItsAgeUntilItIsBack() {
    HostReport old =
        new HostReport(
            "atlas", "ssh://atlas", null, "Docker", List.of(), Instant.now().minusSeconds(9000));
    fleet.report = new Report(List.of(old), List.of(Reports.shop()));
    LiveViewModel live =
        new LiveViewModel(model, threads, new Computer(Map.of(), Path.of("."), Path.of(".")));
    model.refresh();
    assertThat(live.freshness().getValue()).isEqualTo("Live");

    fleet.watcher.lost("atlas", Instant.now().minusSeconds(3700));
    assertThat(live.freshness().getValue()).isEqualTo("Stale: atlas, last seen 1 h ago");

    fleet.watcher.following("atlas");
    assertThat(live.freshness().getValue()).isEqualTo("Live");
  }
}
