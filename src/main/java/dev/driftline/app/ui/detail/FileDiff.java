package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.state.Words;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.TextDiff;
import java.util.List;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;

/** A mounted file's lines: those that only the host has, and those that only the source has. */
final class FileDiff extends Revealable {
  private static final int MOST_ROWS = 300;
  private static final int LONGEST_LINE = 500;

  private final FieldComparison field;

  FileDiff(FieldComparison field) {
    super(field.desired(), field.actual());
    this.field = field;
    getStyleClass().add("file-diff");
    show(Shown::text);
  }

  @Override
  void show(Function<Shown, String> text) {
    if (!TextDiff.isPossible(field, text)) {
      getChildren().setAll(new Sides(field.desired(), field.actual()));
      return;
    }
    List<TextDiff.Row> rows = TextDiff.of(field, text);
    getChildren()
        .setAll(
            Controls.label(
                field.actual() == null
                    ? "+ desired; the host has no such file"
                    : "− actual, on the host    + desired",
                "diff-note"));
    rows.stream().limit(MOST_ROWS).map(FileDiff::row).forEach(getChildren()::add);
    if (rows.size() > MOST_ROWS) {
      getChildren()
          .add(
              Controls.paragraph(
                  Words.count(rows.size() - MOST_ROWS, "more line")
                      + "; driftline diff prints them all",
                  "diff-note"));
    }
  }

  private static Node row(TextDiff.Row row) {
    return switch (row.change()) {
      case GAP -> Controls.label("… " + row.text(), "diff-note");
      case SAME -> line(row, " ", "same");
      case REMOVED -> line(row, "−", "removed");
      case ADDED -> line(row, "+", "added");
    };
  }

  private static Node line(TextDiff.Row row, String sign, String style) {
    String text = row.text();
    Label words =
        Controls.paragraph(
            text.length() <= LONGEST_LINE ? text : text.substring(0, LONGEST_LINE) + "…",
            "diff-text");
    HBox.setHgrow(words, Priority.ALWAYS);
    Label number =
        Controls.rigid(Controls.label("%3d %s".formatted(row.number(), sign), "diff-number"));
    return Controls.styled(
        new HBox(number, Controls.copyable(words, () -> text)), "diff-line", style);
  }
}
