package dev.driftline.ui;

import dev.driftline.model.Desk;
import dev.driftline.ui.state.FleetOpener;
import java.io.File;
import javafx.stage.FileChooser;
import javafx.stage.Stage;

/** The ways to put another fleet in the window. */
final class WorkspaceActions {
  private final Models models;
  private final Desk desk;
  private final Stage stage;

  WorkspaceActions(Models models, Desk desk, Stage stage) {
    this.models = models;
    this.desk = desk;
    this.stage = stage;
  }

  void chooseWorkspace() {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Open workspace");
    chooser
        .getExtensionFilters()
        .add(new FileChooser.ExtensionFilter("Workspace (driftline.yaml)", "*.yaml", "*.yml"));
    File chosen = chooser.showOpenDialog(stage);
    if (chosen != null) {
      switchTo(FleetOpener.workspace(desk, chosen.toPath()));
    }
  }

  void openDemo() {
    switchTo(FleetOpener.demo(desk));
  }

  void leaveDemo() {
    switchTo(FleetOpener.workspace(desk, null));
  }

  private void switchTo(FleetOpener opener) {
    models.selection().clear();
    models.overview().clearFilters();
    models.fleet().switchTo(opener);
  }
}
