package dev.driftline.app.ui.updates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Computer;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Preferences;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.feature.updates.Update;
import dev.driftline.feature.updates.UpdateResults;
import dev.driftline.feature.updates.UpdateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DailyCheckTest {
  @ParameterizedTest
  @CsvSource({
    "none, 0, false, false",
    "none, 0, true, true",
    "current, 23, true, false",
    "current, 25, false, true",
    "unknown, 1, false, false",
    "unknown, 1, true, true"
  })
  void isDueAfterADayOrEachHourWhileNothingIsKnown(
      String kept, int hoursOld, boolean anHourHasPassed, boolean due) {
    Instant then = Instant.parse("2027-01-01T00:00:00Z");
    Update update =
        new Update(
            new StackId("shop", "atlas"),
            "web",
            "app:1",
            "1",
            null,
            Map.of(),
            kept.equals("unknown") ? "No answer." : null,
            then,
            "");

    assertThat(
            DailyCheck.isDue(
                kept.equals("none") ? List.of() : List.of(update),
                then.plus(Duration.ofHours(hoursOld)),
                anHourHasPassed))
        .isEqualTo(due);
  }

  /** The host does not answer, so the check that runs asks no registry. */
  @ParameterizedTest
  @CsvSource({"on, 25, true", "on, 23, false", "off, 25, false"})
  void aWindowThatOpensOnOldResultsChecksAgain(
      String daily, int hoursOld, boolean checks, @TempDir Path home) throws IOException {
    Computer computer =
        new Computer(Map.of("DRIFTLINE_HOME", home.resolve("state").toString()), home, home);
    Path file =
        Files.writeString(
            home.resolve("driftline.yaml"),
            "version: 1\nhosts: {atlas: 'unix://"
                + home.resolve("none.sock")
                + "'}\nstacks: {shop: {path: ., hosts: [atlas]}}");
    Update old =
        new Update(
            new StackId("shop", "atlas"),
            "web",
            "app:1",
            "1",
            null,
            Map.of(),
            null,
            Instant.now().minus(Duration.ofHours(hoursOld)),
            "");
    UpdateStore.of(Workspaces.read(file, computer), computer)
        .add(new UpdateResults(List.of(old), Map.of(), Map.of()), _ -> false);
    Preferences preferences = Preferences.load(computer);
    preferences.put("updates.daily", daily);
    Deque<Runnable> turns = new ConcurrentLinkedDeque<>();
    Threads threads = new Threads(turns::add, turns::add);
    FleetViewModel fleet = new FleetViewModel(FleetOpener.workspace(computer, file), threads);
    UpdatesViewModel updates = new UpdatesViewModel(fleet, threads, computer);
    var _ = new DailyCheck(updates, preferences, threads);

    fleet.refresh();
    while (!turns.isEmpty()) {
      turns.remove().run();
    }

    assertThat(updates.kept())
        .singleElement()
        .extracting(Update::state)
        .isEqualTo(checks ? Update.State.UNKNOWN : Update.State.CURRENT);
    fleet.close();
    turns.forEach(Runnable::run);
  }
}
