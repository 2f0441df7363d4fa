package dev.driftline.app.ui.setup;

import atlantafx.base.theme.Styles;
import dev.driftline.app.setup.ReceiverEdits;
import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.desired.workspace.Receiver;
import dev.driftline.feature.alerts.Sender;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** Adds or changes one entry of {@code notify}, and sends it a test. */
final class ReceiverSheet {
  private final Sheet sheet;
  private final SetupModel model;
  private final TextField address = Controls.withId("receiver-address", new TextField());
  private final ToggleGroup formats = new ToggleGroup();
  private final @Nullable Receiver edited;

  /** {@code edited} is null for a new one. */
  ReceiverSheet(Sheet sheet, SetupModel model, @Nullable Receiver edited) {
    this.sheet = sheet;
    this.model = model;
    this.edited = edited;
    HBox choices = new HBox(16);
    for (Receiver.Format format : Receiver.Format.values()) {
      RadioButton choice =
          new RadioButton(format == Receiver.Format.NTFY ? format.word() : format.label());
      choice.setUserData(format);
      choice.setToggleGroup(formats);
      choice.setSelected(format == (edited == null ? Receiver.Format.WEBHOOK : edited.format()));
      choices.getChildren().add(choice);
    }
    if (edited != null) {
      address.setText(Objects.toString(edited.variable(), ""));
    }
    String kept =
        edited != null && edited.url() != null
            ? " Leave it empty to keep the present address."
            : "";
    sheet.show(
        edited == null ? "Add a receiver for alerts" : "Alerts to the " + edited,
        List.of(
            Sheet.field("Kind", choices),
            Sheet.field(
                "Address, or the variable that holds it",
                address,
                "Such as https://alerts.example.com/hook, or OPS_WEBHOOK. A secret address, as Slack's and Discord's are, belongs in a variable."
                    + kept)),
        Controls.button("Send a test", Feather.SEND, this::test),
        Controls.button("Save", null, this::save, Styles.ACCENT));
    address.requestFocus();
  }

  void test() {
    Supplier<Receiver> receiver = entered();
    sheet.attempt(
        "Sending a test…",
        () -> {
          new Sender(receiver.get(), model.computer()).sendTest();
          return true;
        },
        _ ->
            sheet.succeed(
                "The test arrived",
                "Alerts go there while this window is open, and while \"driftline watch\" runs."));
  }

  private void save() {
    Supplier<Receiver> receiver = entered();
    Supplier<WorkspaceSetup> workspace = model.setup();
    sheet.attempt(
        "Saving…",
        () -> {
          Receiver checked = receiver.get();
          WorkspaceSetup setup = workspace.get();
          ReceiverEdits.replace(setup.file(), model.computer(), edited, checked);
          return setup;
        },
        setup -> {
          sheet.close();
          model.show(setup);
        });
  }

  /** Reads the form now, and checks it when asked. */
  private Supplier<Receiver> entered() {
    String text = address.getText().strip();
    Receiver.Format format = (Receiver.Format) formats.getSelectedToggle().getUserData();
    return () ->
        text.isEmpty() && edited != null
            ? new Receiver(edited.url(), edited.variable(), format)
            : ReceiverEdits.typed(text, format, model.computer());
  }
}
