package dev.driftline.app.ui.resolve;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.setup.Sheet;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.base.Hold;
import dev.driftline.base.Ignores;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.feature.keep.Difference;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The buttons that resolve drift without a sync. */
public record Resolutions(ResolutionsModel model, Prompts prompts) {
  /** For a field's card. Empty unless it differs, or the workspace excuses it. */
  public Optional<Node> of(StackId stack, Difference difference) {
    String name = difference.name();
    FieldComparison field = difference.field();
    List<Button> buttons = new ArrayList<>();
    if ((field.differs() || field.verdict() == FieldComparison.Verdict.HELD)
        && !field.isMounted()) {
      buttons.add(
          button(
              "Keep…",
              Feather.EDIT_3,
              "Write the live value of " + name + " into the files",
              sheet -> new KeepSheet(model, sheet).open(stack, name)));
    }
    if (field.differs()) {
      buttons.add(
          button(
              "Hold…",
              Feather.LOCK,
              "Protect " + name + " from syncs for a while",
              sheet -> new ExemptionSheets(model, sheet).hold(stack, name)));
      buttons.add(
          button(
              "Ignore…",
              Feather.BELL_OFF,
              "Stop comparing " + name,
              sheet -> new ExemptionSheets(model, sheet).ignore(stack, name)));
    }
    model
        .config(stack)
        .ifPresent(config -> {
          if (field.verdict() == FieldComparison.Verdict.HELD) {
            config.holds().stream()
                .filter(hold -> Ignores.matches(hold.field(), name))
                .findFirst()
                .ifPresent(hold -> buttons.add(lift(stack, hold)));
          } else if (field.isExcused()) {
            config.ignore().stream()
                .filter(pattern -> Ignores.matches(pattern, name))
                .findFirst()
                .ifPresent(pattern -> buttons.add(lift(stack, pattern)));
          }
        });
    return buttons.isEmpty()
        ? Optional.empty()
        : Optional.of(Controls.styled(new FlowPane(buttons.toArray(Node[]::new)), "resolutions"));
  }

  /** For a stack that was rolled back. */
  public Button keepAll(StackId stack) {
    Button button =
        button(
            "Write this state into the files…",
            Feather.EDIT_3,
            "Make the files ask for what runs now",
            sheet -> new KeepSheet(model, sheet).open(stack, Difference.ALL));
    button.getStyleClass().remove("compact");
    return Controls.styled(button, Styles.ACCENT);
  }

  /** For what no stack declares: compare it with its files on the host, or write new ones. */
  public Optional<Node> adopt(Subject.InStack subject) {
    String host = subject.stack().id().host();
    boolean mayHaveFiles = !subject.stack().id().name().startsWith("(") && !model.discovers(host);
    return adoption(subject)
        .map(adopt -> mayHaveFiles ? new FlowPane(8, 8, discover(host), adopt) : adopt);
  }

  private Button discover(String host) {
    return button(
        "Use its files on " + host + "…",
        Feather.SEARCH,
        "Compare each Compose project on " + host + " with the files that it was deployed from",
        sheet ->
            sheet.show(
                "Discover the stacks on " + host + "?",
                List.of(
                    Controls.paragraph(
                        "Each Compose project there is compared with the files that it was deployed from, where they lie. This sets discover in the workspace file; the host is not changed.")),
                WriteButton.of("Discover them", sheet, model, () -> model.discovery(host))));
  }

  private Optional<Node> adoption(Subject.InStack subject) {
    return ResolutionsModel.adoptable(subject)
        .map(name ->
            button(
                name.equals(subject.name()) ? "Adopt…" : "Adopt its project…",
                Feather.FILE_PLUS,
                "Write a compose file for " + name + ", and add it to the workspace",
                sheet -> new AdoptSheet(model, sheet, subject.stack().id().host(), name).open()));
  }

  /** All of a stack's holds and ignores, since those that cover no difference have no card. */
  public Node exemptions(StackId stack) {
    VBox list = Controls.styled(new VBox(), "exemptions");
    // Lifting one that covers nothing changes the workspace and not the report.
    model
        .fleet()
        .fleet()
        .when(list.sceneProperty().isNotNull())
        .subscribe(_ -> {
          list.getChildren().clear();
          model
              .config(stack)
              .ifPresent(config -> {
                config
                    .holds()
                    .forEach(hold ->
                        list.getChildren()
                            .add(
                                exemption(
                                    hold.field(), hold.remark(Instant.now()), lift(stack, hold))));
                config
                    .ignore()
                    .forEach(pattern ->
                        list.getChildren()
                            .add(exemption(pattern, "Ignored.", lift(stack, pattern))));
              });
          list.setManaged(!list.getChildren().isEmpty());
          if (list.isManaged()) {
            list.getChildren().addFirst(Controls.label("Holds and ignores", "exemptions-title"));
          }
        });
    return list;
  }

  private static Node exemption(String field, String remark, Button lift) {
    return Controls.row(
        new VBox(Controls.paragraph(field, "mono"), Controls.paragraph(remark, "muted")),
        new atlantafx.base.controls.Spacer(),
        lift);
  }

  private Button lift(StackId stack, Hold hold) {
    return button(
        "Lift the hold…",
        Feather.UNLOCK,
        "End the hold on " + hold.field(),
        sheet -> new ExemptionSheets(model, sheet).lift(stack, hold));
  }

  private Button lift(StackId stack, String pattern) {
    return button(
        "Stop ignoring…",
        Feather.BELL,
        "Compare " + pattern + " again",
        sheet -> new ExemptionSheets(model, sheet).stopIgnoring(stack, pattern));
  }

  private Button button(String text, Ikon icon, String help, Consumer<Sheet> open) {
    Button button =
        Controls.button(
            text,
            icon,
            () ->
                model
                    .obstacle()
                    .ifPresentOrElse(
                        obstacle -> prompts.ask(help, obstacle, "Close"),
                        () -> open.accept(new Sheet(prompts, model.threads()))),
            "compact");
    button.disableProperty().bind(model.fleet().pinned().when(button.sceneProperty().isNotNull()));
    return Controls.explained(button, help);
  }
}
