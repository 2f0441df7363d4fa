package dev.driftline.app.ui.source;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.state.Words;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Revision;
import dev.driftline.drift.report.SourceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.scan.EnvDraft;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The buttons that act on a stack's source, and the questions behind them. */
public record SourceActions(SourcesViewModel model, Prompts prompts) {
  /** For a finding that an approval or an env file would settle. */
  public Optional<Button> resolution(StackId stack, Finding finding) {
    SourceReport details = model.report(stack).map(StackReport::details).orElse(SourceReport.NONE);
    if (finding.kind() != Kind.SOURCE) {
      return Optional.empty();
    }
    if (!details.awaiting().isEmpty() && finding.message().contains("driftline approve")) {
      return Optional.of(
          Controls.button(
              "Review the commands…",
              Feather.TERMINAL,
              new ApprovalDialog(model, prompts)::review,
              "compact"));
    }
    return Optional.ofNullable(details.missingEnvFile())
        .filter(_ -> finding.message().contains("driftline write-env"))
        .map(name ->
            Controls.button(
                finding.message().contains("can be recorded")
                    ? "Record the live values…"
                    : "Write " + name + " from the live values…",
                Feather.FILE_PLUS,
                () -> model.draftEnvFile(stack, draft -> offer(stack, draft), this::failed),
                "compact"));
  }

  public Button preview(Revision revision) {
    Button button =
        Controls.button(
            "Preview another ref…",
            Feather.GIT_PULL_REQUEST,
            () -> askForRef(revision.source(), ""),
            "compact");
    button.disableProperty().bind(model.fleet().pinned().when(button.sceneProperty().isNotNull()));
    return button;
  }

  private void askForRef(String source, String complaint) {
    TextField ref = Controls.withId("ref", new TextField());
    ref.setPromptText("Branch, tag, commit or pull/7/head");
    ref.setAccessibleText("Ref to preview");
    Runnable start =
        () -> {
          try {
            model.preview(source, ref.getText());
          } catch (DriftlineException e) {
            askForRef(source, e.getMessage());
          }
        };

    prompts.ask(
        "Preview another ref of " + source,
        complaint.isEmpty()
            ? "Its stacks are compared with the live hosts as they would be at that ref. Nothing can be synced from a preview."
            : complaint,
        ref,
        "Cancel",
        new Prompts.Answer("Preview", start, Styles.ACCENT));
    ref.requestFocus();
  }

  private void offer(StackId stack, EnvDraft draft) {
    Optional<Path> overlay = model.overlay(stack);
    TextField folder =
        Controls.withId(
            "overlay",
            new TextField(
                overlay
                    .map(Path::toString)
                    .orElse("~/private/" + stack.name() + "-" + stack.host())));
    folder.setAccessibleText("Overlay folder");
    folder.setEditable(overlay.isEmpty());
    VBox body = Controls.styled(new VBox(), "commands");
    body.getChildren().add(names("From the live values", draft.variables()));
    if (!draft.unknown().isEmpty()) {
      body.getChildren().add(names("Left for you to fill in", draft.unknown()));
    }
    if (draft.isOnHost()) {
      prompts.ask(
          "Record these in " + draft.name() + " on " + stack.host() + "?",
          "Compose reads them from there too. The file's other lines stay, and nothing restarts.",
          Controls.styled(Controls.scrolling(body), "command-list"),
          "Cancel",
          new Prompts.Answer(
              "Record " + Words.count(draft.variables().size(), "value"),
              () -> model.change(draft::writeOnHost, this::failed),
              Styles.ACCENT));
      return;
    }
    body.getChildren()
        .add(
            new VBox(
                4,
                Controls.label(
                    overlay.isEmpty()
                        ? "Overlay folder, which is added to the workspace"
                        : "Overlay folder",
                    "muted"),
                folder));
    prompts.ask(
        "Write " + draft.name() + " for " + stack + "?",
        "The file may hold secrets. It stays on this computer, and only you can read it. Nothing on the host changes.",
        Controls.styled(Controls.scrolling(body), "command-list"),
        "Cancel",
        new Prompts.Answer(
            "Write " + Words.count(draft.variables().size(), "value"),
            () -> model.writeEnvFile(stack, draft, folder.getText(), this::failed),
            Styles.ACCENT));
  }

  private static VBox names(String title, List<String> variables) {
    return new VBox(
        2,
        Controls.label(title, "muted"),
        Controls.paragraph(variables.isEmpty() ? "none" : String.join(", ", variables), "mono"));
  }

  private void failed(DriftlineException error) {
    prompts.ask("No file was written", error.getMessage(), "Close");
  }
}
