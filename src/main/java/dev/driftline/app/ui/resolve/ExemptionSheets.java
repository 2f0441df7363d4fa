package dev.driftline.app.ui.resolve;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.base.Hold;
import dev.driftline.base.StackId;
import dev.driftline.desired.edit.Exemptions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** The questions behind placing and lifting a hold or an ignore. */
record ExemptionSheets(ResolutionsModel model, Sheet sheet) {
  void hold(StackId stack, String field) {
    Exemptions exemptions = model.exemptions();
    TextField reason = Controls.withId("hold-reason", new TextField());
    reason.setPromptText("For whoever sees the hold");
    TextField until = Controls.withId("hold-until", new TextField("24h"));
    Button hold =
        WriteButton.of(
            "Hold",
            sheet,
            model,
            () -> {
              String why = reason.getText();
              String expiry = until.getText();
              return () -> exemptions.hold(stack, Hold.place(field, why, expiry, Instant.now()));
            });
    Stream.of(reason, until).forEach(input -> input.setOnAction(_ -> hold.fire()));
    sheet.show(
        "Hold " + field,
        List.of(
            Controls.paragraph(
                "Until the hold expires, a sync of "
                    + stack
                    + " keeps the live value, even in a replacement. After that it is drift again. "
                    + "The hold is written to the workspace file, so share that file for other computers to honour it."),
            Sheet.field("Reason", reason),
            new VBox(
                5,
                Sheet.field("Expires", until),
                Controls.paragraph("Give " + Hold.EXPIRY_FORMS + ".", "muted"))),
        hold);
    reason.requestFocus();
  }

  void lift(StackId stack, Hold hold) {
    Exemptions exemptions = model.exemptions();
    confirm(
        "Lift the hold on " + hold.field() + "?",
        hold.remark(Instant.now()) + " Without a hold, the next sync puts back what the files say.",
        "Lift",
        () -> exemptions.lift(stack, hold.field()));
  }

  void ignore(StackId stack, String field) {
    Exemptions exemptions = model.exemptions();
    confirm(
        "Ignore " + field + "?",
        "On every host of "
            + stack.name()
            + ", this field is no longer drift, and a sync keeps its live value. It is added to ignore in the workspace file.",
        "Ignore",
        () -> exemptions.ignore(stack.name(), field));
  }

  void stopIgnoring(StackId stack, String pattern) {
    Exemptions exemptions = model.exemptions();
    confirm(
        "Stop ignoring " + pattern + "?",
        "On every host of "
            + stack.name()
            + ", what this covers is compared again, and the next sync puts back what the files say.",
        "Stop ignoring",
        () -> exemptions.stopIgnoring(stack.name(), pattern));
  }

  private void confirm(String title, String effect, String answer, Runnable change) {
    sheet.show(
        title,
        List.of(Controls.paragraph(effect)),
        WriteButton.of(answer, sheet, model, () -> change));
  }
}
