package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Lazy;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.state.Subject;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.layout.StackPane;

/** The pane on the right: the selected subject, or else what needs attention. */
public final class DetailPane extends StackPane {
  private final Supplier<SubjectPage> page;

  public DetailPane(DetailViewModel model, Prompts prompts) {
    setId("detail");
    getStyleClass().add("detail");
    ObservableValue<Optional<Subject>> subject = model.selection().subject();
    getChildren().add(Controls.shownWhen(subject.map(Optional::isEmpty), new AttentionList(model)));
    page =
        new Lazy<>(() -> {
          SubjectPage made = new SubjectPage(model, prompts);
          getChildren().add(Controls.shownWhen(subject.map(Optional::isPresent), made));
          return made;
        });
    subject.subscribe(selected -> selected.ifPresent(shown -> page.get().show(shown)));
  }

  public void takeFocus() {
    page.get().takeFocus();
  }
}
