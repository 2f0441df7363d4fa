package dev.driftline.app.ui.resolve;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.feature.adopt.AdoptRequest;
import dev.driftline.feature.adopt.Adoption;
import dev.driftline.feature.adopt.Candidate;
import dev.driftline.feature.adopt.Draft;
import dev.driftline.fleet.Fleet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import org.kordamp.ikonli.feather.Feather;

/** Asks for a name and a folder, shows the compose file, and then writes it. */
final class AdoptSheet {
  private final ResolutionsModel model;
  private final Sheet sheet;
  private final String host;
  private final String subject;
  private final TextField name = Controls.withId("adopt-name", new TextField());
  private final TextField folder = Controls.withId("adopt-folder", new TextField());

  AdoptSheet(ResolutionsModel model, Sheet sheet, String host, String subject) {
    this.model = model;
    this.sheet = sheet;
    this.host = host;
    this.subject = subject;
    name.setText(Candidate.stackName(subject));
    folder
        .promptTextProperty()
        .bind(name.textProperty().map(stack -> stack + ", beside the workspace file"));
  }

  void open() {
    Button preview = Controls.button("Preview", null, this::draft, Styles.ACCENT);
    Stream.of(name, folder).forEach(input -> input.setOnAction(_ -> preview.fire()));
    sheet.show(
        "Adopt " + subject,
        List.of(
            Controls.paragraph(
                "Driftline writes a compose file for what runs on "
                    + host
                    + ", and adds it to the workspace as a stack. Nothing restarts."),
            Sheet.field("Stack name", name),
            Sheet.field("New or empty folder", folder)),
        preview);
  }

  private void draft() {
    Fleet fleet = model.open();
    Path base = model.exemptions().file().resolveSibling(".");
    String stack = name.getText().strip();
    String place = folder.getText().strip();
    sheet.attempt(
        "Comparing a draft with the host…",
        () ->
            fleet.draftAdoption(
                new AdoptRequest(
                    host,
                    subject,
                    stack,
                    place.isEmpty() ? null : model.computer().resolve(base, place))),
        adoption -> {
          if (sheet.isOpen()) {
            preview(adoption);
          }
        });
  }

  private void preview(Adoption adoption) {
    List<Node> body = new ArrayList<>();
    body.add(
        Sheet.field(
            model.fleet().shorten(adoption.folder().resolve(Draft.COMPOSE_FILE).toString()),
            Controls.styled(
                Controls.scrolling(Controls.paragraph(adoption.draft().compose().strip(), "mono")),
                "file-preview")));
    List<String> notes = new ArrayList<>(adoption.notes());
    if (!adoption.draft().secrets().isEmpty()) {
      notes.addFirst(
          "A .env that only you can read holds "
              + String.join(", ", adoption.draft().secrets())
              + ".");
    }
    Look verdict =
        adoption.inSync()
            ? new Look(Feather.CHECK_CIRCLE, "It will be in sync, with no restart", Tone.SUCCESS)
            : new Look(Feather.SHUFFLE, "It will have drift", Tone.WARNING);
    body.add(
        Controls.styled(
            Controls.scrolling(new Callout(verdict, String.join("\n\n", notes))),
            "adoption-notes"));
    sheet.show(
        "Adopt " + subject,
        body,
        Controls.button("Back", null, this::open),
        WriteButton.of(
            "Adopt",
            sheet,
            model,
            () -> () -> adoption.write(model.computer()),
            () -> model.selection().path().set(List.of(host, adoption.stack().name()))));
  }
}
