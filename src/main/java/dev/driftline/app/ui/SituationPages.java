package dev.driftline.app.ui;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.setup.Setup;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Situation;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import java.util.Optional;
import java.util.stream.Collectors;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The pages and banners for when the window shows anything but an ordinary workspace. */
record SituationPages(FleetViewModel fleet, WorkspaceActions workspaces, Setup setup) {

  /** Takes the place of the views. */
  Optional<Node> page(Situation situation) {
    return switch (situation) {
      case OPENING ->
          Optional.of(new EmptyState(new Look(Feather.LOADER, "Opening…", Tone.NEUTRAL), ""));
      case BROKEN -> Optional.ofNullable(fleet.failure().getValue()).map(this::broken);
      case NO_ENGINE -> Optional.of(welcome());
      case LOCAL_ENGINE, DEMO, WORKSPACE -> Optional.empty();
    };
  }

  /** Stands above the views. */
  Optional<Node> banner(Situation situation) {
    return switch (situation) {
      case DEMO ->
          Optional.of(
              banner(
                  new Look(Feather.PLAY_CIRCLE, "Demo fleet", Tone.ACCENT),
                  "Recorded from real engines. You can read every plan; nothing is applied.",
                  Controls.link("Leave the demo", null, workspaces::leaveDemo)));
      case LOCAL_ENGINE ->
          Optional.of(
              Controls.styled(
                  new VBox(
                      banner(
                          new Look(Feather.INFO, "No workspace", Tone.ACCENT),
                          "These are the projects of Docker's default engine. Tick your hosts to see theirs too.",
                          Controls.link("Try the demo", null, workspaces::openDemo)),
                      setup.connectForm(true)),
                  "first-run"));
      case OPENING, BROKEN, NO_ENGINE, WORKSPACE -> Optional.empty();
    };
  }

  private Node banner(Look look, String text, Hyperlink demo) {
    return Controls.withId(
        "banner",
        look.banner(
            text,
            Controls.link("Add a host…", null, setup::addHost),
            Controls.link("Open workspace…", null, workspaces::chooseWorkspace),
            demo));
  }

  private Node welcome() {
    String why =
        fleet.hosts().getValue().stream()
            .flatMap(host -> host.error().stream())
            .collect(Collectors.joining("\n"));
    return new EmptyState(
            new Look(Feather.COLUMNS, "Welcome to Driftline", Tone.ACCENT),
            "Tick your Docker hosts. Driftline finds their Compose projects, and compares each with its files there. Nothing on them is changed.",
            Controls.button("Add a host…", Feather.PLUS, setup::addHost, Styles.FLAT),
            Controls.button(
                "Open the demo fleet", Feather.PLAY_CIRCLE, workspaces::openDemo, Styles.FLAT),
            Controls.styled(open(), Styles.FLAT))
        .with(setup.connectForm(false))
        .with(
            Controls.row(
                Controls.explained(
                    Controls.label("No engine answers on this computer.", "muted"), why),
                Controls.link("Retry", Feather.REFRESH_CW, fleet::refresh)));
  }

  private Node broken(DriftlineException failure) {
    String place = failure instanceof InputException input ? input.origin().file().toString() : "";
    return new EmptyState(
            new Look(Feather.ALERT_OCTAGON, "The workspace cannot be opened", Tone.DANGER),
            place,
            Controls.button("Retry", Feather.REFRESH_CW, fleet::refresh, Styles.ACCENT),
            open())
        .with(
            Controls.styled(new VBox(Controls.paragraph(failure.getMessage(), "mono")), "callout"));
  }

  private Button open() {
    return Controls.button("Open workspace…", Feather.FOLDER, workspaces::chooseWorkspace);
  }
}
