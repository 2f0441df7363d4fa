package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.base.Shown;
import dev.driftline.drift.report.FieldComparison;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** The fields that need no attention, folded under their count. */
final class FoldedFields extends TitledPane {
  FoldedFields(String title, List<FieldComparison> fields, boolean open) {
    setText(title);
    setAnimated(false);
    setExpanded(open);
    getStyleClass().addAll("folded", Styles.DENSE, Tweaks.ALT_ICON);
    VBox lines = new VBox();
    fields.forEach(field -> lines.getChildren().add(line(field)));
    setContent(Controls.styled(lines, "lines"));
  }

  private static Node line(FieldComparison field) {
    Shown value = field.desired() == null ? field.actual() : field.desired();
    Label text = Controls.paragraph(value == null ? "not set" : value.text(), "mono");
    HBox heading = Controls.row(Controls.label(field.field(), "muted"), new Spacer());
    if (value != null && value.isMasked()) {
      heading
          .getChildren()
          .add(new RevealLink(field.field(), read -> text.setText(read.apply(value))));
    }
    if (field.origin() != null) {
      heading.getChildren().add(Controls.rigid(FieldCard.origin(field.origin())));
    }
    return new VBox(heading, text);
  }
}
