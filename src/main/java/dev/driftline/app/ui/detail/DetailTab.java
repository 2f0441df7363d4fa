package dev.driftline.app.ui.detail;

import dev.driftline.app.ui.state.Subject;
import java.util.List;
import javafx.scene.Node;

/** One tab of the detail pane. {@link SubjectPage} lists them. */
public interface DetailTab {

  boolean appliesTo(Subject subject);

  /** The page's parts, from top to bottom. Asked again whenever the subject changes. */
  List<Node> page(Subject subject);
}
