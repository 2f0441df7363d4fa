package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.OpenSource;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.ImageCase;
import dev.driftline.base.ImageReference;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One field that is worth a look: both sides, where it was written, and what a sync does. */
final class FieldCard extends VBox {
  private final VBox footer = Controls.styled(new VBox(), "card-footer");

  FieldCard(FieldComparison field) {
    getStyleClass().addAll("field-card", field.differs() ? "differs" : "quiet");
    boolean isFile = field.isFileContent() && field.desired() != null;
    Revealable sides = isFile ? new FileDiff(field) : new Sides(field.desired(), field.actual());
    HBox heading =
        Controls.styled(
            Controls.row(Controls.paragraph(field.field(), "field-name"), new Spacer()),
            "card-heading");
    sides.revealButton(field.field()).ifPresent(heading.getChildren()::add);
    verdict(field).ifPresent(look -> heading.getChildren().add(look.pill()));
    if (field.differs() && looksAlikeMasked(field.desired(), field.actual())) {
      footer.getChildren().add(Controls.paragraph("They differ in what is masked.", "muted"));
    }
    if (field.verdict() == FieldComparison.Verdict.RESPELLED) {
      footer
          .getChildren()
          .add(
              new Facts()
                  .add("Desired", normalisation(field.desired()))
                  .add("Actual", normalisation(field.actual())));
    }
    if (field.note() != null) {
      footer.getChildren().add(Controls.paragraph(field.note(), "muted"));
    }
    footer
        .getChildren()
        .add(Controls.row(origin(field.origin()), new Spacer(), remedy(field.remedy())));
    getChildren().addAll(heading, sides, footer);
  }

  /** Above the line with its origin. */
  void addToFooter(Node line) {
    footer.getChildren().add(footer.getChildren().size() - 1, line);
  }

  static Label origin(@Nullable Origin origin) {
    if (origin == null) {
      return Controls.label("Not in the files", "origin");
    }
    String inFull = origin.file() + (origin.line() > 0 ? ":" + origin.line() : "");
    Label label = Controls.explained(Controls.label(origin.toString(), "origin"), inFull);
    label.setGraphic(new Icon(Feather.FILE_TEXT));
    return Controls.copyable(OpenSource.from(label, origin), () -> inFull);
  }

  static Label remedy(Remedy remedy) {
    String words =
        switch (remedy) {
          case NONE -> "";
          case UPDATE -> "Sync updates it in place";
          case START -> "Sync starts it again";
          case STOP -> "Sync stops it";
          case RECREATE -> "Sync recreates it";
          case CREATE -> "Sync creates it";
          case REMOVE -> "Sync can remove it";
          case MANUAL -> "Needs your decision";
        };
    return Controls.rigid(Controls.label(words, "remedy"));
  }

  private static boolean looksAlikeMasked(@Nullable Shown desired, @Nullable Shown actual) {
    return desired != null
        && actual != null
        && desired.isMasked()
        && desired.text().equals(actual.text());
  }

  private static Optional<Look> verdict(FieldComparison field) {
    return switch (field.verdict()) {
      case MATCHES, RESPELLED, DIFFERS -> ImageCase.of(field).map(Look::of);
      case HELD -> Optional.of(new Look(Feather.LOCK, field.verdict().label(), Tone.ACCENT));
      case IGNORED ->
          Optional.of(new Look(Feather.BELL_OFF, field.verdict().label(), Tone.NEUTRAL));
      case NOT_COMPARED ->
          Optional.of(new Look(Feather.HELP_CIRCLE, field.verdict().label(), Tone.NEUTRAL));
    };
  }

  private static String normalisation(@Nullable Shown written) {
    List<String> steps = ImageReference.normalisationSteps(String.valueOf(written));
    return steps.isEmpty() ? "stands as written" : String.join(";\n", steps);
  }
}
