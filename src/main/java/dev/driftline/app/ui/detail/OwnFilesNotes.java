package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.scan.Scope;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/**
 * Shows what a service's containers wrote outside their mounts. The host is asked once a service is
 * selected, and again after a refresh.
 */
final class OwnFilesNotes {
  private final DetailViewModel model;
  private final VBox notes = Controls.styled(new VBox(), "own-files");
  private @Nullable Scope shown;
  private List<String> containers = List.of();

  OwnFilesNotes(DetailViewModel model) {
    this.model = model;
    notes.managedProperty().bind(Bindings.isNotEmpty(notes.getChildren()));
    model
        .fleet()
        .reading()
        .subscribe((_, reading) -> {
          if (!reading && notes.getScene() != null) {
            ask();
          }
        });
  }

  Optional<Node> of(Subject.InStack part) {
    ServiceReport service =
        part.owningService()
            .filter(each ->
                part.declared()
                    && each.swarm() == null
                    && each.sync() != SyncState.UNMANAGED
                    && !each.containers().isEmpty())
            .orElse(null);
    Scope scope =
        service == null
            ? null
            : new Scope(
                Set.of(part.stack().id().name()),
                Set.of(part.stack().id().host()),
                Set.of(service.name()));
    List<String> ids =
        service == null
            ? List.of()
            : service.containers().stream().map(ContainerReport::id).toList();
    if (!Objects.equals(scope, shown) || !ids.equals(containers)) {
      shown = scope;
      containers = ids;
      notes.getChildren().clear();
      ask();
    }
    return service == null ? Optional.empty() : Optional.of(notes);
  }

  private void ask() {
    Scope scope = shown;
    Fleet fleet = model.fleet().fleet().getValue();
    if (scope != null && fleet != null && !fleet.recorded()) {
      model
          .threads()
          .run(
              () ->
                  fleet.ownFiles(scope).values().stream()
                      .flatMap(List::stream)
                      .map(Finding::message)
                      .toList(),
              found -> show(scope, found),
              error ->
                  show(
                      scope,
                      List.of(
                          "What it has written outside its mounts could not be listed. "
                              + error.getMessage())));
    }
  }

  private void show(Scope scope, List<String> messages) {
    if (scope.equals(shown)) {
      notes
          .getChildren()
          .setAll(
              messages.stream()
                  .map(message ->
                      new Callout(
                          new Look(Feather.FILE_PLUS, "Files outside its mounts", Tone.NEUTRAL),
                          message))
                  .toList());
    }
  }
}
