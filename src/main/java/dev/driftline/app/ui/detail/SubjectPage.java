package dev.driftline.app.ui.detail;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.resolve.Resolutions;
import dev.driftline.app.ui.source.SourceActions;
import dev.driftline.app.ui.state.Subject;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** A subject's heading, above the tabs that apply to it. */
final class SubjectPage extends VBox {
  private final DetailHeading heading;
  private final TabPane tabs = new TabPane();
  private final Map<DetailTab, Tab> pages = new LinkedHashMap<>();
  private List<String> shownPath = List.of();

  SubjectPage(DetailViewModel model, Prompts prompts) {
    // A new tab is one more line here.
    add("Summary", new HostTab(model));
    add(
        "Differences",
        new DifferencesTab(
            model.selection(), new FindingCards(model, prompts), new OwnFilesNotes(model)));
    add("Nodes", new NodesTab());
    add("Tasks", new TasksTab(model));
    add("Placement", new PlacementTab(model.selection()));
    add("Source", new SourceTab(new SourceActions(model.sources(), prompts)));
    add("Backups", new BackupsTab(model, prompts));
    add("Owners", new OwnersTab(model.selection()));
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    tabs.getStyleClass().add(Styles.DENSE);
    VBox.setVgrow(tabs, Priority.ALWAYS);
    heading =
        new DetailHeading(
            model,
            new StackMenu(model.parking(), prompts),
            new Resolutions(model.resolutions(), prompts),
            prompts);
    getChildren().addAll(heading, tabs);
  }

  private void add(String title, DetailTab kind) {
    pages.put(kind, new Tab(title, Controls.scrolling(Controls.styled(new VBox(), "page"))));
  }

  void takeFocus() {
    Objects.requireNonNullElse(lookup("#sync"), tabs).requestFocus();
  }

  void show(Subject subject) {
    heading.show(subject);
    List<Tab> applicable = new ArrayList<>();
    pages.forEach((kind, tab) -> {
      if (kind.appliesTo(subject)) {
        ScrollPane scroll = (ScrollPane) tab.getContent();
        ((VBox) scroll.getContent()).getChildren().setAll(kind.page(subject));
        if (!subject.path().equals(shownPath)) {
          scroll.setVvalue(0);
        }
        applicable.add(tab);
      }
    });
    if (!tabs.getTabs().equals(applicable)) {
      tabs.getTabs().setAll(applicable);
    }
    shownPath = subject.path();
  }
}
