package dev.driftline.app.ui.console;

import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.Sheets;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Log;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.source.FolderFiles;
import java.nio.file.Path;
import java.util.Map;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Shows Driftline's own log file over the window. */
public record LogSheet(Prompts prompts, Threads threads) {
  public void open() {
    ObservableList<String> lines = FXCollections.observableArrayList();
    StringProperty status = new SimpleStringProperty("Reading…");
    Sheets.show(
        prompts,
        new TextSheet("Driftline's log", lines, status, prompts::dismiss).atEnd(),
        () -> {});
    threads.run(
        () -> {
          Path file =
              Log.currentFile()
                  .orElseThrow(() ->
                      new DriftlineException(
                          "There is no log, as the state folder cannot be written."));
          return Map.entry(
              file, TextDecoder.lenient(new FolderFiles().read(file)).lines().toList());
        },
        log -> {
          lines.setAll(log.getValue());
          status.set(log.getKey().toString());
        },
        error -> status.set(error.getMessage()));
  }
}
