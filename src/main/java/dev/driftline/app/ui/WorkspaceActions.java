package dev.driftline.app.ui;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import java.io.File;
import javafx.stage.FileChooser;
import javafx.stage.Stage;

/** The ways to put another fleet in the window. */
record WorkspaceActions(Models models, Computer computer, Stage stage) {

  void chooseWorkspace() {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Open workspace");
    chooser
        .getExtensionFilters()
        .add(new FileChooser.ExtensionFilter("Workspace (driftline.yaml)", "*.yaml", "*.yml"));
    File chosen = chooser.showOpenDialog(stage);
    if (chosen != null) {
      switchTo(FleetOpener.workspace(computer, chosen.toPath()));
    }
  }

  void openDemo() {
    switchTo(FleetOpener.demo(computer));
  }

  void leaveDemo() {
    switchTo(FleetOpener.workspace(computer, null));
  }

  private void switchTo(FleetOpener opener) {
    models.selection().clear();
    models.overview().clearFilters();
    models.fleet().switchTo(opener);
  }
}
