package dev.driftline.app.ui.updates;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.base.Ages;
import dev.driftline.desired.workspace.UpdateRules;
import dev.driftline.desired.workspace.UpdateRules.Step;
import dev.driftline.feature.updates.ImageUpdates;
import dev.driftline.feature.updates.Update;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One row in full: each offer, and each service with its rules. */
record UpdateDetail(UpdatesViewModel model, UpgradeViewModel upgrade, Supplier<Sheet> sheets) {
  Node of(ImageUpdates row) {
    Update update = row.first();
    boolean editable = model.fleet().editableFile().isPresent();
    VBox page = Controls.styled(new VBox(), "page");
    if (update.error() != null) {
      page.getChildren()
          .add(
              new Callout(
                  new Look(
                      Feather.HELP_CIRCLE,
                      update.offers().isEmpty() ? "Not checked" : "There may be more",
                      Tone.WARNING),
                  update.error()));
    }
    for (Step step : new TreeSet<>(update.offers().keySet())) {
      Button skip =
          Controls.explained(
              Controls.button("Skip", null, () -> model.skip(row, step), "compact"),
              "Never offer this version to these services");
      skip.setDisable(!editable);
      page.getChildren()
          .add(
              Controls.row(
                  Controls.label(
                      UpdateTable.label(row, step)
                          + (step == Step.DIGEST ? " as " + row.offer(step).orElseThrow() : "")),
                  new Spacer(),
                  skip,
                  Controls.button(
                      "Upgrade…",
                      Feather.ARROW_UP_CIRCLE,
                      () -> upgrade.preview(UpdatesViewModel.targets(row, step)),
                      "compact")));
    }
    row.uses().stream()
        .filter(use -> !use.service().isEmpty())
        .collect(
            Collectors.groupingBy(
                use -> List.of(use.stack().name(), use.service(), model.rulesOf(use)),
                LinkedHashMap::new,
                Collectors.toList()))
        .values()
        .forEach(uses -> page.getChildren().add(service(uses, editable)));
    VBox heading =
        new VBox(
            Controls.paragraph(row.name(), "headline"),
            Controls.row(
                UpdateTable.look(update).pill(),
                Controls.label("checked " + Ages.since(update.checkedAt()), "muted")));
    return Controls.withId(
        "update-detail",
        new VBox(Controls.styled(heading, "detail-heading"), Controls.scrolling(page)));
  }

  private Node service(List<Update> uses, boolean editable) {
    Update use = uses.getFirst();
    UpdateRules rules = model.rulesOf(use);
    Button edit =
        Controls.button(
            "Rules…",
            Feather.SLIDERS,
            () -> new RulesSheet(model, sheets.get()).open(uses, rules),
            "compact");
    edit.setDisable(!editable);
    String words =
        Stream.of(
                rules.skip().isEmpty() ? "" : "Skips " + String.join(", ", rules.skip()) + ".",
                rules.allows(Step.MAJOR) ? "" : RulesSheet.words(rules.maxStep()) + ".",
                rules.pattern().isEmpty() ? "" : "Only tags like " + rules.pattern() + ".",
                rules.minAge().isZero() ? "" : "At least " + rules.minAgeText() + " old.")
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(" "));
    return Controls.card(
        Controls.row(
            Controls.label(use.service() + " of " + new ImageUpdates(uses).users(), "title"),
            new Spacer(),
            edit),
        Controls.styled(
            new VBox(
                Controls.paragraph(
                    words.isEmpty() ? "Is offered every newer version." : words, "muted")),
            "card-footer"));
  }
}
