package dev.driftline.app.ui.detail;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.source.SourceActions;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.base.Ages;
import dev.driftline.base.Commit;
import dev.driftline.base.Json;
import dev.driftline.base.yaml.YamlWriter;
import dev.driftline.drift.report.RenderedFile;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.SourceReport;
import dev.driftline.drift.report.StackReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;

/** The commit behind a stack, where each of its services came from, and the file that they make. */
record SourceTab(SourceActions actions) implements DetailTab {
  private static final int MOST_ROWS = 40;

  @Override
  public boolean appliesTo(Subject subject) {
    return switch (subject) {
      case Subject.OfStack(StackReport stack) ->
          stack.details().revision() != null || stack.details().rendered() != null;
      case Subject.OfService part ->
          part.stack().details().rendered() != null && part.service().origin() != null;
      case Subject.OfHost _, Subject.OfContainer _, Subject.OfResource _ -> false;
    };
  }

  @Override
  public List<Node> page(Subject subject) {
    SourceReport details = ((Subject.InStack) subject).stack().details();
    Optional<String> service =
        Optional.of(subject).filter(Subject.OfService.class::isInstance).map(Subject::name);
    List<Node> page = new ArrayList<>();
    Revision revision = details.revision();
    if (revision != null && service.isEmpty()) {
      page.add(
          card(
              "Commit " + revision.commit().shortId(), facts(revision), actions.preview(revision)));
    }
    RenderedFile rendered = details.rendered();
    if (rendered != null) {
      Node[] origins =
          rendered.contributors().entrySet().stream()
              .filter(each -> service.map(each.getKey()::equals).orElse(true))
              .map(each ->
                  new VBox(
                      Controls.paragraph(each.getKey(), "field-name"),
                      Controls.paragraph(String.join("\n", each.getValue()), "muted")))
              .toArray(Node[]::new);
      page.add(
          card(
              service.isEmpty() ? "Where each service comes from" : "Where it comes from",
              origins));
      JsonNode model = rendered.masked();
      page.add(Controls.label("Rendered, with secrets masked", "muted"));
      page.add(
          text(
              YamlWriter.write(
                  service
                      .<JsonNode>map(
                          name -> Json.object().set(name, model.path("services").path(name)))
                      .orElse(model))));
    }
    return page;
  }

  private Facts facts(Revision revision) {
    Commit commit = revision.commit();
    String when = actions.model().fetchedAt(revision).map(Ages::since).orElse("earlier");
    return new Facts()
        .add("Subject", commit.subject())
        .add("By", commit.author() + ", " + Ages.since(commit.time()))
        .add("Ref", revision.ref() + (revision.preview() ? " (preview)" : ""))
        .add("From", revision.address())
        .add(
            "Fetched",
            switch (revision.state()) {
              case FETCHED -> when;
              case OFFLINE -> when + "; now offline";
              case STALE -> when + "; the last fetch failed";
            });
  }

  private static Node card(String title, Node... body) {
    return Controls.card(
        Controls.row(Controls.label(title, "card-title")),
        Controls.styled(new VBox(body), "card-footer"));
  }

  private static Node text(String yaml) {
    TextArea area = Controls.withId("rendered", new TextArea(yaml));
    area.setEditable(false);
    area.setAccessibleText("The rendered compose file");
    area.setPrefRowCount((int) Math.min(MOST_ROWS, yaml.lines().count() + 2));
    area.setMinHeight(TextArea.USE_PREF_SIZE);
    return Controls.styled(area, "rendered");
  }
}
