package dev.driftline.app.ui;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.live.LiveViewModel;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.Words;
import dev.driftline.fleet.Fleet;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import org.controlsfx.control.StatusBar;
import org.kordamp.ikonli.feather.Feather;

/** The status bar: which workspace this is, what is going on, and how old the data is. */
final class Footer extends StatusBar {
  private final FleetViewModel fleet;
  private final LiveViewModel live;
  private final Label age = Controls.withId("age", new Label());

  Footer(Models models) {
    live = models.live();
    fleet = models.fleet();
    Label workspace = new Label();
    workspace.textProperty().bind(fleet.fleet().map(Footer::describe).orElse(""));
    Label hidden = new Label();
    hidden.textProperty().bind(models.overview().hidden());
    Hyperlink clear = Controls.link("Show all", null, models.overview()::clearFilters);
    textProperty().bind(fleet.notice());
    getLeftItems().add(workspace);
    getRightItems()
        .add(
            Controls.row(
                Controls.shownWhen(hidden.textProperty().isNotEmpty(), Controls.row(hidden, clear)),
                age));
    fleet.hosts().subscribe(hosts -> showAge());
    live.freshness().subscribe(text -> showAge());
  }

  private static String describe(Fleet fleet) {
    return fleet.recorded()
        ? "Demo fleet"
        : Objects.toString(fleet.workspace().file(), "No workspace");
  }

  private void showAge() {
    String read = live.freshness().getValue();
    boolean stale = live.isStale();
    age.getStyleClass().setAll("label", (stale ? Tone.WARNING : Tone.NEUTRAL).styleClass());
    age.setGraphic(
        read.isEmpty() || fleet.isRecorded()
            ? null
            : new Icon(stale ? Feather.ALERT_TRIANGLE : Feather.RADIO));
    long awaited = fleet.hosts().getValue().stream().filter(HostState::reading).count();
    String waiting = awaited == 0 ? "" : "Waiting for " + Words.count(awaited, "host") + "…";
    age.setText(
        Stream.of(waiting, read)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("   ")));
  }
}
