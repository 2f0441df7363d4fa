package dev.driftline.app.ui.history;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.DriftlineException;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.Report;
import dev.driftline.feature.export.DriftReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.stage.FileChooser;

/** Saves text where the operator says, and reports in the status bar. */
public record Exports(FleetViewModel fleet, Threads threads) {

  /** Every host that has answered, whatever the filters hide. */
  public void saveDriftReport(Node owner) {
    List<HostReport> hosts =
        fleet.hosts().getValue().stream()
            .flatMap(host -> Stream.ofNullable(host.report()))
            .toList();
    if (hosts.size() < fleet.hosts().getValue().size() || hosts.isEmpty()) {
      fleet
          .notice()
          .set("The drift report needs every host's answer. Try again once they are read.");
    } else {
      save(owner, "drift-report.md", DriftReport.markdown(new Report(hosts, fleet.stacks())));
    }
  }

  public void save(Node owner, String name, String text) {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Export");
    chooser.setInitialFileName(name);
    java.io.File chosen = chooser.showSaveDialog(owner.getScene().getWindow());
    if (chosen != null) {
      threads.run(
          () -> write(chosen.toPath(), text),
          file -> fleet.notice().set("Saved " + file),
          error -> fleet.notice().set(error.getMessage()));
    }
  }

  private static Path write(Path file, String text) {
    try {
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new DriftlineException(
          "Cannot write " + file + ". Check the folder's permissions and its free space.", e);
    }
  }
}
