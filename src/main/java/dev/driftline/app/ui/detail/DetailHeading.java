package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.editor.EditorSheet;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.HealthLook;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.resolve.Resolutions;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.mode.api.ImageUse;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Names the selected subject, gives its verdicts, and offers Sync and Redeploy. */
final class DetailHeading extends VBox {
  private final FleetViewModel fleet;
  private final Button sync;
  private final Button redeploy;
  private final StackMenu menu;

  private final Resolutions resolutions;

  private final Consumer<Subject.InStack> edit;

  DetailHeading(DetailViewModel model, StackMenu menu, Resolutions resolutions, Prompts prompts) {
    edit =
        part ->
            EditorSheet.open(
                model.fleet(),
                model.sync(),
                model.threads(),
                prompts,
                part.stack().id(),
                part.owningService().map(ServiceReport::origin).orElse(null));
    this.resolutions = resolutions;
    this.menu = menu;
    fleet = model.fleet();
    getStyleClass().add("detail-heading");
    sync = Controls.withId("sync", Controls.button("Sync…", Feather.ZAP, () -> model.plan(false)));
    redeploy =
        Controls.withId(
            "redeploy", Controls.button("Redeploy…", Feather.REPEAT, () -> model.plan(true)));
    Controls.explained(sync, "Plan a change of only what differs");
    Controls.explained(
        redeploy, "Plan a replacement of the containers, even where nothing differs");
    Stream.of(sync, redeploy)
        .forEach(button -> button.disableProperty().bind(model.fleet().pinned()));
  }

  void show(Subject subject) {
    List<String> path = subject.path();
    String parents = String.join(" / ", path.subList(0, path.size() - 1));
    String within =
        parents.isEmpty() ? "" : (subject instanceof Subject.OfStack ? " on " : " in ") + parents;
    HBox title =
        Controls.row(
            Controls.paragraph(subject.name(), "headline"),
            new Spacer(),
            Look.syncOf(subject).pill());
    HealthLook.of(subject)
        .filter(_ -> !subject.health().equals(Optional.of(Health.UNKNOWN)))
        .ifPresent(health -> title.getChildren().add(health.pill()));
    getChildren()
        .setAll(new VBox(Controls.label(Look.typeOf(subject).word() + within, "muted"), title));
    Facts facts = facts(subject);
    if (!facts.getChildren().isEmpty()) {
      getChildren().add(facts);
    }
    FlowPane actions = new FlowPane(8, 8);
    DetailViewModel.request(subject, false)
        .ifPresent(request -> {
          sync.setText(request.services().isEmpty() ? "Sync stack…" : "Sync service…");
          sync.getStyleClass().remove(Styles.ACCENT);
          if (subject.sync() != SyncState.IN_SYNC) {
            sync.getStyleClass().add(Styles.ACCENT);
          }
          if (subject instanceof Subject.InStack part && part.stack().rolledBack()) {
            actions.getChildren().add(resolutions.keepAll(part.stack().id()));
          } else {
            actions.getChildren().add(sync);
            DetailViewModel.request(subject, true)
                .ifPresent(_ -> actions.getChildren().add(redeploy));
          }
        });
    // Also for one that is unknown, as an edit may be what mends it.
    if (subject instanceof Subject.InStack part && part.declared()) {
      Button button =
          Controls.withId("edit", Controls.button("Edit…", Feather.EDIT, () -> edit.accept(part)));
      actions.getChildren().add(Controls.explained(button, "View and edit the stack's files"));
      menu.of(subject)
          .filter(_ -> part.stack().sync() != SyncState.UNKNOWN)
          .ifPresent(actions.getChildren()::add);
      getChildren().add(actions);
    }
  }

  private Facts facts(Subject subject) {
    Facts facts =
        switch (subject) {
          case Subject.OfHost(HostState host) ->
              new Facts()
                  .add("Address", host.address())
                  .add("Engine", host.report() == null ? null : host.report().engine());
          case Subject.OfStack(StackReport stack) ->
              new Facts()
                  .add("Source", stack.source() == null ? null : fleet.shorten(stack.source()))
                  .add(
                      "Commit",
                      Optional.ofNullable(stack.details().revision())
                          .map(Revision::describe)
                          .orElse(null));
          case Subject.OfContainer(var _, var _, ContainerReport container) ->
              new Facts()
                  .add("Status", container.status())
                  .add("ID", ImageUse.brief(container.id()))
                  .add(
                      "Image",
                      container.image()
                          + (container.imageId().isEmpty()
                              ? ""
                              : " (" + ImageUse.brief(container.imageId()) + ")"));
          case Subject.OfService _, Subject.OfResource _ -> new Facts();
        };
    OwnersTab.ownerOf(subject).ifPresent(owner -> facts.add("Owner", owner.name()));
    return facts;
  }
}
