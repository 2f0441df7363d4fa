package dev.driftline.app.ui.detail;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.drift.report.Health;
import java.util.List;
import javafx.scene.layout.HBox;

/** A line that names a subject with its verdict, and leads to it. */
final class SubjectLine extends HBox {
  SubjectLine(Subject subject, String text, Selection selection) {
    getStyleClass().addAll("row", "subject-line");
    List<String> path = subject.path();
    getChildren()
        .addAll(
            Controls.link(text, Look.typeOf(subject).icon(), () -> selection.path().set(path)),
            new Spacer());
    subject
        .health()
        .filter(health -> health == Health.DEGRADED)
        .ifPresent(health -> getChildren().add(Controls.rigid(Look.of(health).badge())));
    getChildren().add(Controls.rigid(Look.syncOf(subject).badge()));
  }
}
