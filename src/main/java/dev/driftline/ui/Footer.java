package dev.driftline.ui;

import dev.driftline.fleet.Fleet;
import dev.driftline.ui.kit.Controls;
import dev.driftline.ui.state.FleetViewModel;
import dev.driftline.ui.state.HostState;
import dev.driftline.ui.state.Words;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import org.controlsfx.control.StatusBar;

/** The status bar: which workspace this is, what is going on, and how old the data is. */
final class Footer extends StatusBar {
  private final FleetViewModel fleet;
  private final Label age = Controls.withId("age", new Label());

  Footer(Models models) {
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
    fleet.reading().subscribe(reading -> showAge());
    Timeline clock =
        new Timeline(new KeyFrame(javafx.util.Duration.seconds(1), event -> showAge()));
    Controls.repeatWhileShown(this, clock);
  }

  private static String describe(Fleet fleet) {
    return fleet.recorded()
        ? "Demo fleet"
        : Objects.toString(fleet.workspace().file(), "No workspace");
  }

  private void showAge() {
    String read =
        fleet.isRecorded()
            ? "Recorded data"
            : fleet
                .readAt()
                .map(at -> "Read " + Words.ago(Duration.between(at, Instant.now())))
                .orElse("");
    long awaited = fleet.hosts().getValue().stream().filter(HostState::reading).count();
    String waiting = awaited == 0 ? "" : "Waiting for " + Words.count(awaited, "host") + "…";
    age.setText(
        Stream.of(waiting, read)
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining("   ")));
  }
}
