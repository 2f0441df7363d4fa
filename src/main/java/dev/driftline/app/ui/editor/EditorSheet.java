package dev.driftline.app.ui.editor;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.Sheets;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.PlanBody;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.drift.edit.EditBuffer;
import dev.driftline.drift.report.Finding;
import dev.driftline.fleet.editor.StackEditor;
import dev.driftline.fleet.editor.StackEditor.Preview;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.event.EventHandler;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.SplitPane;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A stack's files over the window: the list, the text, and what saving it would cause. */
public final class EditorSheet extends VBox {
  private final EditorViewModel model;
  private final Prompts prompts;

  private final ListView<Path> files = Controls.withId("editor-files", new ListView<>());
  private final CodeArea code = Controls.withId("code", new CodeArea());
  private final VBox outcome = Controls.styled(new VBox(), "plan-body");
  private final HBox footer = Controls.styled(new HBox(), "plan-footer");

  private int wantedLine;

  /** At {@code origin}, if that is in one of its files. */
  public static void open(
      FleetViewModel fleet,
      SyncViewModel sync,
      Threads threads,
      Prompts prompts,
      StackId stack,
      @Nullable Origin origin) {
    EditorSheet sheet =
        new EditorSheet(new EditorViewModel(fleet, sync, threads, stack), prompts, stack);
    Window window = prompts.getScene().getWindow();
    EventHandler<WindowEvent> keepEdits =
        event -> {
          if (!sheet.model.changed().getValue().isEmpty()) {
            event.consume();
            sheet.close();
          }
        };
    window.addEventFilter(WindowEvent.WINDOW_CLOSE_REQUEST, keepEdits);
    Sheets.show(
        prompts,
        sheet,
        sheet::close,
        () -> {
          window.removeEventFilter(WindowEvent.WINDOW_CLOSE_REQUEST, keepEdits);
          sheet.code.dispose();
        });
    sheet.model.open(() -> {
      sheet
          .files
          .getItems()
          .setAll(Objects.requireNonNull(sheet.model.editor().getValue()).files());
      sheet.goTo(
          origin != null && sheet.files.getItems().contains(origin.file())
              ? origin
              : new Origin(sheet.files.getItems().getFirst(), 0));
    });
  }

  private EditorSheet(EditorViewModel model, Prompts prompts, StackId stack) {
    this.model = model;
    this.prompts = prompts;

    setId("editor");
    getStyleClass().addAll("overlay", "editor");
    CheckBox reveal = new CheckBox("Reveal secrets");
    reveal.setOnAction(event -> {
      model.reveal(reveal.isSelected());
      wantedLine = code.getCurrentParagraph() + 1;
      showText();
    });
    ScrollPane below = Controls.withId("editor-outcome", Controls.scrolling(outcome));
    SplitPane split =
        new SplitPane(new BorderPane(codePane(), null, null, null, fileList()), below);
    split.setOrientation(Orientation.VERTICAL);
    split.setDividerPositions(0.72);
    split.disableProperty().bind(model.saving());
    VBox.setVgrow(split, Priority.ALWAYS);
    getChildren()
        .addAll(
            Controls.styled(
                new HBox(Controls.label("Files of " + stack, "title"), new Spacer(), reveal),
                "plan-heading"),
            split,
            footer);
    Stream.<ObservableValue<?>>of(model.preview(), model.failure(), model.editor())
        .forEach(value -> value.subscribe(_ -> showOutcome()));
    Stream.<ObservableValue<?>>of(model.changed(), model.outdated(), model.saving(), model.editor())
        .forEach(value -> value.subscribe(_ -> showButtons()));
    model.outdated().subscribe(outdated -> Controls.inState(outcome, "outdated", outdated));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          if (KeyCombination.valueOf("Shortcut+S").match(event)
              && footer.lookup("#save") instanceof Button save) {
            save.fire();
            event.consume();
          }
        });
  }

  private Node fileList() {
    files.getStyleClass().addAll(Styles.DENSE, Tweaks.EDGE_TO_EDGE);
    files.setAccessibleText("Files");
    files.setCellFactory(_ ->
        new ListCell<>() {
          @Override
          protected void updateItem(@Nullable Path file, boolean empty) {
            super.updateItem(file, empty);
            setPrefWidth(0); // or a long name would bring a scroll bar
            setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
            StackEditor editor = model.editor().getValue();
            setText(
                file != null && editor != null
                    ? editor.name(file) + (model.changed().getValue().contains(file) ? " •" : "")
                    : null);
          }
        });
    model.changed().subscribe(files::refresh);
    files
        .getSelectionModel()
        .selectedItemProperty()
        .subscribe((_, file) -> {
          if (file != null) {
            model.show(file, this::showText);
          }
        });
    return files;
  }

  private Node codePane() {
    code.setAccessibleText("The file's text");
    code.setParagraphGraphicFactory(LineNumberFactory.get(code));
    code.visibleProperty().bind(model.shown().map(_ -> true).orElse(false));
    code.multiPlainChanges()
        .subscribe(_ -> {
          code.setStyleSpans(0, Highlighting.of(code.getText()));
          model.typed(code.getText());
        });
    // YAML allows no tabs. Ctrl+Tab still moves the focus on.
    code.addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          boolean tab = new KeyCodeCombination(KeyCode.TAB).match(event);
          if (tab || new KeyCodeCombination(KeyCode.ENTER).match(event)) {
            String line =
                code.getText(code.getCurrentParagraph()).substring(0, code.getCaretColumn());
            code.replaceSelection(tab ? "  " : "\n" + line.replaceFirst("\\S.*", ""));
            code.requestFollowCaret();
            event.consume();
          }
        });
    return new VirtualizedScrollPane<>(code);
  }

  private void goTo(Origin origin) {
    wantedLine = Math.max(1, origin.line());
    if (model.shows(origin.file())) {
      moveCaret();
    } else {
      files.getSelectionModel().select(origin.file());
    }
  }

  private void showText() {
    EditBuffer buffer = model.shown().getValue();
    if (buffer != null) {
      code.replaceText(buffer.text());
      code.getUndoManager().forgetHistory(); // an undo would bring in another file's text
      markFault();
      moveCaret();
    }
  }

  private void moveCaret() {
    int line = Math.clamp(wantedLine - 1L, 0, code.getParagraphs().size() - 1);
    code.moveTo(line, 0);
    code.showParagraphAtTop(Math.max(0, line - 8));
    if (wantedLine > 0) {
      code.requestFocus();
    }
    wantedLine = 0;
  }

  private void markFault() {
    int line =
        Stream.ofNullable(model.preview().getValue())
            .flatMap(preview -> preview.faults().stream())
            .flatMap(fault -> Stream.ofNullable(fault.origin()))
            .filter(origin -> model.shows(origin.file()))
            .map(origin -> origin.line() - 1)
            .findFirst()
            .orElse(-1);
    for (int at = 0; at < code.getParagraphs().size(); at++) {
      if ((at == line) == code.getParagraph(at).getParagraphStyle().isEmpty()) {
        code.setParagraphStyle(at, at == line ? List.of("faulty") : List.of());
      }
    }
  }

  private void showOutcome() {
    List<Node> parts = new ArrayList<>();
    if (!model.failure().getValue().isEmpty()) {
      parts.add(Callout.failure("That did not work", model.failure().getValue()));
    }
    Preview preview = model.preview().getValue();
    if (preview != null) {
      preview.faults().forEach(fault -> parts.add(fault(fault)));
      if (preview.faults().isEmpty()) {
        parts.add(Controls.label("What a sync would do with these files", "muted"));
        if (preview.remarks().isEmpty() || !preview.plan().operations().isEmpty()) {
          parts.addAll(PlanBody.preview(preview.plan()));
        }
        preview.remarks().forEach(remark -> parts.add(Controls.paragraph(remark)));
      }
    } else if (parts.isEmpty()) {
      parts.add(Controls.label("Reading the host and the files…", "muted"));
    }
    outcome.getChildren().setAll(parts);
    markFault();
  }

  private Node fault(Finding fault) {
    Callout callout = Callout.failure("The stack would be unknown", fault.message());
    Origin origin = fault.origin();
    if (origin != null && files.getItems().contains(origin.file())) {
      callout.addToHeading(Controls.link("Go to " + origin, null, () -> goTo(origin)));
    }
    return callout;
  }

  private void showButtons() {
    Optional<String> obstacle = model.obstacle();
    boolean blocked =
        obstacle.isPresent() || model.saving().getValue() || model.changed().getValue().isEmpty();
    boolean patch = model.needsPatch();
    footer
        .getChildren()
        .setAll(
            Controls.label(
                obstacle.orElse(
                    patch ? "These files are in git, so you get a patch to commit." : ""),
                "muted"),
            new Spacer(),
            Controls.button("Close", null, this::close));
    if (!model.checksByItself()) {
      footer
          .getChildren()
          .add(
              Controls.explained(
                  Controls.button("Check", null, model::check),
                  "Load the files, which runs their approved commands"));
    }
    Button save =
        patch
            ? Controls.button("Save the patch…", null, this::savePatch, Styles.ACCENT)
            : Controls.button("Save", null, () -> model.save(prompts::dismiss));
    save.setDisable(blocked);
    footer.getChildren().add(Controls.withId("save", save));
    if (!patch) {
      Button sync =
          Controls.button(
              "Save and sync",
              Feather.ZAP,
              () -> model.saveAndSync(prompts::dismiss),
              Styles.ACCENT);
      sync.setDisable(blocked || !model.canSync());
      footer.getChildren().add(sync);
    }
  }

  private void savePatch() {
    FileChooser chooser = new FileChooser();
    chooser.setTitle("Save the patch");
    chooser.setInitialFileName("edit.patch");
    File chosen = chooser.showSaveDialog(getScene().getWindow());
    if (chosen != null) {
      model.savePatch(chosen.toPath(), advice -> prompts.ask("Saved", advice, "Close"));
    }
  }

  /** Asks in the footer, as a question over the window would close the editor. */
  private void close() {
    if (model.changed().getValue().isEmpty()) {
      prompts.dismiss();
      return;
    }
    Button stay =
        Controls.button(
            "Keep editing",
            null,
            () -> {
              showButtons();
              code.requestFocus();
            });
    footer
        .getChildren()
        .setAll(
            new Look(Feather.ALERT_TRIANGLE, "Your edits are not saved.", Tone.WARNING).badge(),
            new Spacer(),
            stay,
            Controls.button("Discard them", null, prompts::dismiss, Styles.DANGER));
    stay.requestFocus();
  }
}
