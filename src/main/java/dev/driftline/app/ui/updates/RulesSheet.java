package dev.driftline.app.ui.updates;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.base.DriftlineException;
import dev.driftline.desired.workspace.UpdateRules;
import dev.driftline.desired.workspace.UpdateRules.Step;
import dev.driftline.feature.updates.Update;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.TextField;

/** The form for which versions one service is offered. */
record RulesSheet(UpdatesViewModel model, Sheet sheet) {
  static String words(Step largest) {
    return switch (largest) {
      case DIGEST -> "Only a rebuilt tag";
      case PATCH -> "Up to a patch";
      case MINOR -> "Up to a minor version";
      case MAJOR -> "Up to a major version";
    };
  }

  /** {@code uses} are one service on its hosts. */
  void open(List<Update> uses, UpdateRules rules) {
    ChoiceBox<String> step = Controls.withId("max-step", new ChoiceBox<>());
    Stream.of(Step.values()).map(RulesSheet::words).forEach(step.getItems()::add);
    step.setValue(words(rules.maxStep()));
    TextField skip = Controls.withId("skip", new TextField(String.join(", ", rules.skip())));
    TextField pattern = Controls.withId("pattern", new TextField(rules.pattern()));
    TextField age = Controls.withId("min-age", new TextField(rules.minAgeText()));
    Runnable save =
        () -> {
          List<String> skipped =
              Stream.of(skip.getText().split("[,\\s]+", -1))
                  .filter(each -> !each.isEmpty())
                  .toList();
          Step largest =
              Stream.of(Step.values())
                  .filter(each -> words(each).equals(step.getValue()))
                  .findFirst()
                  .orElseThrow();
          String tags = pattern.getText().strip();
          String least = age.getText().strip();
          sheet.attempt(
              "Writing…",
              model.ruleChange(uses, _ -> new UpdateRules(skipped, largest, tags, minAge(least))),
              stacks -> {
                sheet.close();
                model.rulesChanged(stacks);
              });
        };
    sheet.show(
        "Updates for " + uses.getFirst().service() + " of " + uses.getFirst().stack().name(),
        List.of(
            Controls.paragraph("These rules go into the workspace file."),
            Sheet.field("Largest step", step),
            Sheet.field("Versions to skip", skip, "Such as 18.0, 18.1"),
            Sheet.field(
                "Tag pattern", pattern, "A regular expression for the whole tag, such as 17\\..*"),
            Sheet.field("Minimum age", age, "Such as 12h, 7d or 2w")),
        Controls.button("Save", null, save, Styles.ACCENT));
  }

  private static Duration minAge(String text) {
    return text.isEmpty()
        ? Duration.ZERO
        : UpdateRules.age(text)
            .orElseThrow(
                () -> new DriftlineException("The minimum age must be " + UpdateRules.AGES + "."));
  }
}
