package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.ShowUpdates;
import dev.driftline.app.ui.resolve.Resolutions;
import dev.driftline.app.ui.source.SourceActions;
import dev.driftline.app.ui.state.ImageCase;
import dev.driftline.app.ui.sync.PlanChoice;
import dev.driftline.app.ui.sync.SyncRequest;
import dev.driftline.base.StackId;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.swarm.RolloutReport;
import dev.driftline.feature.keep.Difference;
import dev.driftline.feature.timeline.StackState;
import dev.driftline.feature.updates.Update;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Draws a finding with its resolution. */
record FindingCards(DetailViewModel model, Prompts prompts) {

  Resolutions resolutions() {
    return new Resolutions(model.resolutions(), prompts);
  }

  Node card(StackId stack, Finding finding) {
    Callout card = new Callout(Look.of(finding), finding.message());
    card.addToHeading(new Spacer(), FieldCard.remedy(finding.remedy()));
    if (finding.isDrift()) {
      card.getChildren().add(since(stack, finding.service(), StackState.nameOf(finding)));
    }
    if (finding.origin() != null) {
      card.getChildren().add(FieldCard.origin(finding.origin()));
    }
    resolution(stack, finding)
        .or(() -> new SourceActions(model.sources(), prompts).resolution(stack, finding))
        .ifPresent(button -> {
          button
              .disableProperty()
              .bind(model.fleet().pinned().when(button.sceneProperty().isNotNull()));
          card.getChildren().add(button);
        });
    Difference.replicas(finding)
        .flatMap(count -> resolutions().of(stack, count))
        .ifPresent(card.getChildren()::add);
    return card;
  }

  /** Since when it differs, and which side moved. */
  Node since(StackId stack, @Nullable String service, String finding) {
    Label line = Controls.paragraph("", "since");
    line.setGraphic(new Icon(Feather.CLOCK));
    line.textProperty()
        .bind(
            model
                .fleet()
                .changes()
                .since(stack, service, finding)
                .when(line.sceneProperty().isNotNull()));
    return Controls.shownWhen(line.textProperty().isNotEmpty(), line);
  }

  private Optional<Button> resolution(StackId stack, Finding finding) {
    if (Update.FIELD.equals(finding.field())) {
      Button upgrade = button("Upgrade…", Feather.ARROW_UP_CIRCLE, () -> {});
      upgrade.setOnAction(_ ->
          upgrade.fireEvent(new ShowUpdates(stack, Objects.requireNonNull(finding.service()))));
      return Optional.of(upgrade);
    }
    if (ImageCase.of(finding).isPresent()) {
      Set<String> service = Stream.ofNullable(finding.service()).collect(Collectors.toSet());
      return Optional.of(
          button(
              "Plan a pull…",
              Feather.DOWNLOAD,
              () -> model.planWith(stack, service, PlanChoice.PULL)));
    }
    if (finding.kind() == Kind.ROLLBACK) {
      return Optional.of(
          button(
              "Sync anyway…",
              Feather.ZAP,
              () -> model.sync().plan(SyncRequest.toward(stack, new Goal.Declared()))));
    }
    if (RolloutReport.PAUSE_FIELD.equals(finding.field()) && finding.service() != null) {
      Set<String> service = Set.of(finding.service());
      return Optional.of(
          button(
              "Clear the pause…",
              Feather.PLAY,
              () -> model.planWith(stack, service, PlanChoice.RESUME)));
    }
    boolean prunable = finding.kind() == Kind.ORPHAN && finding.remedy() == Remedy.REMOVE;
    return Optional.ofNullable(finding.liftedBy())
        .or(() -> Optional.of(Consent.PRUNE).filter(_ -> prunable))
        .map(consent ->
            switch (consent) {
              case TAKE_OVER -> button("Take over…", Feather.FLAG, () -> askToTakeOver(stack));
              case DROPPED_FILE ->
                  planButton(
                      "Plan without this file…",
                      Feather.FILE_MINUS,
                      stack,
                      PlanChoice.ACCEPT_DROPPED_FILES);
              case NO_BACKUP ->
                  planButton(
                      "Plan without a backup…",
                      Feather.ARCHIVE,
                      stack,
                      PlanChoice.ACCEPT_NO_BACKUP);
              case STRAY ->
                  planButton("Replace…", Feather.REPEAT, stack, PlanChoice.REPLACE_STRAYS);
              case PRUNE ->
                  planButton("Plan its removal…", Feather.TRASH_2, stack, PlanChoice.PRUNE);
              case MOUNT_CHANGE ->
                  planButton(
                      "Plan with this change accepted…",
                      Feather.HARD_DRIVE,
                      stack,
                      PlanChoice.ACCEPT_MOUNT_CHANGES);
            });
  }

  private void askToTakeOver(StackId stack) {

    String effect =
        "Driftline notes in the workspace file that it may change this stack. Nothing restarts. "
            + "Stop the other manager from deploying it, or the two will undo each other's changes.";
    new WorkspaceQuestion(model.fleet(), prompts)
        .ask("Take over", stack, effect, (file, failed) -> model.takeOver(file, stack, failed));
  }

  private static Button button(String text, Ikon icon, Runnable action) {
    return Controls.button(text, icon, action, "compact");
  }

  private Button planButton(String text, Ikon icon, StackId stack, PlanChoice choice) {
    return button(text, icon, () -> model.planWith(stack, Set.of(), choice));
  }
}
