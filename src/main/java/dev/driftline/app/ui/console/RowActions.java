package dev.driftline.app.ui.console;

import atlantafx.base.theme.Styles;
import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.app.ui.editor.EditorSheet;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.OpenSource;
import dev.driftline.app.ui.kit.Prompts;
import dev.driftline.app.ui.kit.Sheets;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Selection;
import dev.driftline.app.ui.state.Subject;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.app.ui.sync.SyncViewModel;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Finding;
import dev.driftline.fleet.Console;
import dev.driftline.fleet.Fleet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.layout.FlowPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** What can be done with the selected row besides a sync: as buttons, and as menu items. */
public final class RowActions {
  private final FleetViewModel fleet;
  private final Selection selection;
  private final SyncViewModel sync;
  private final Threads threads;
  private final Computer computer;
  private final Prompts prompts;
  private final List<RowAction> onEngine;
  private final List<RowAction> onComputer;

  public RowActions(
      FleetViewModel fleet,
      Selection selection,
      SyncViewModel sync,
      Threads threads,
      Computer computer,
      Prompts prompts) {
    this.fleet = fleet;
    this.selection = selection;
    this.sync = sync;
    this.threads = threads;
    this.computer = computer;
    this.prompts = prompts;
    onEngine =
        List.of(
            action(
                "Logs",
                Feather.ALIGN_LEFT,
                "Shortcut+L",
                target -> target.logs().map(logs -> () -> prompts.fireEvent(logs))),
            action(
                "Open a shell",
                Feather.TERMINAL,
                "Shortcut+T",
                target ->
                    target
                        .running()
                        .filter(_ ->
                            !fleet.isRecorded() && fleet.readOnly(target.stack().host()).isEmpty())
                        .map(container -> () -> shell(target.stack().host(), container))),
            action(
                "Inspect",
                Feather.CODE,
                "Shortcut+I",
                target -> target.inspection().map(read -> () -> inspect(target, read))),
            power(Console.Power.START, Feather.PLAY, status -> !status.startsWith("running")),
            power(
                Console.Power.STOP,
                Feather.SQUARE,
                status -> !status.startsWith("exited") && !status.startsWith("created")),
            power(
                Console.Power.RESTART, Feather.ROTATE_CW, status -> status.startsWith("running")));
    onComputer =
        List.of(
            action(
                "Edit the files…",
                Feather.EDIT,
                "Shortcut+D",
                target ->
                    when(
                        target.subject().declared(),
                        () -> edit(target.stack(), target.origin().orElse(null)))),
            action(
                "Open the source",
                Feather.FILE_TEXT,
                "Shortcut+E",
                target -> target.origin().map(origin -> () -> open(origin))),
            copy("Copy the name", Subject::name),
            copy("Copy the findings", RowActions::findings),
            action(
                "Copy the container ID",
                Feather.COPY,
                "",
                target ->
                    when(
                        target.hasContainers(),
                        () -> Controls.copy(String.join("\n", target.containerIds())))));
    prompts.addEventHandler(OpenSource.TYPE, event -> open(event.origin()));
  }

  /** For the main menu, which holds the shortcuts. */
  public Menu menu() {
    Menu menu = new Menu("Selection", new Icon(Feather.CROSSHAIR));
    Stream.concat(onEngine.stream(), onComputer.stream())
        .forEach(action -> menu.getItems().add(action.menuItem(true, prompts.asking())));
    return menu;
  }

  public ContextMenu contextMenu() {
    ContextMenu menu = new ContextMenu();
    Stream.concat(onEngine.stream(), onComputer.stream())
        .forEach(action -> menu.getItems().add(action.menuItem(false, prompts.asking())));
    return menu;
  }

  /** Empty, and without a size, while nothing applies. */
  public Node bar() {
    FlowPane bar = Controls.withId("row-actions", new FlowPane());
    onEngine.forEach(action -> bar.getChildren().add(action.button()));
    return Controls.shownWhen(
        Bindings.createBooleanBinding(
            () -> onEngine.stream().anyMatch(action -> action.run().getValue().isPresent()),
            onEngine.stream().map(RowAction::run).toArray(ObservableValue<?>[]::new)),
        bar);
  }

  private RowAction action(
      String title, Ikon icon, String shortcut, Function<Target, Optional<Runnable>> run) {
    return new RowAction(
        title,
        icon,
        shortcut,
        Bindings.createObjectBinding(
            () -> selection.subject().getValue().flatMap(Target::of).flatMap(run),
            selection.subject(),
            fleet.pinned(),
            fleet.fleet()));
  }

  private RowAction copy(String title, Function<Subject, String> text) {
    return new RowAction(
        title,
        Feather.COPY,
        "",
        selection
            .subject()
            .map(subject ->
                subject
                    .map(text)
                    .filter(words -> !words.isEmpty())
                    .map(words -> () -> Controls.copy(words))));
  }

  private RowAction power(Console.Power power, Ikon icon, Predicate<String> fitsStatus) {
    return action(
        power.label() + "…",
        icon,
        "",
        target ->
            when(
                target.hasPower()
                    && !fleet.isRecorded()
                    && !fleet.pinned().getValue()
                    && fleet.readOnly(target.stack().host()).isEmpty()
                    && target.containers().stream()
                        .map(ContainerReport::status)
                        .anyMatch(fitsStatus),
                () -> confirm(target, power)));
  }

  private void confirm(Target target, Console.Power power) {
    String names =
        target.containers().stream().map(ContainerReport::name).collect(Collectors.joining(", "));
    String effect =
        power == Console.Power.STOP
            ? "Its data stays. If the files declare it, it shows as drift, and the next sync starts it again."
            : "It runs as it was created. Changes in the files take a sync.";
    console()
        .ifPresent(console ->
            prompts.ask(
                power.label() + " " + target.title() + "?",
                names + "\n\n" + effect,
                "Cancel",
                new Prompts.Answer(
                    power.label(),
                    () -> run(console, target, power),
                    power == Console.Power.START ? Styles.ACCENT : Styles.DANGER)));
  }

  private void run(Console console, Target target, Console.Power power) {
    String what = power.label() + " of " + target.title();
    fleet.notice().set(what + "…");
    threads.run(
        () -> {
          console.power(target.stack().host(), target.containerIds(), power);
          return what + ": done.";
        },
        fleet.notice()::set,
        error -> {
          fleet.notice().set("");
          prompts.ask(what + " failed", error.getMessage(), "Close");
        });
  }

  private void shell(String host, ContainerReport container) {
    console()
        .ifPresent(console ->
            threads.run(
                () -> TerminalWindow.open(computer, console.shellCommand(host, container.id())),
                _ -> fleet.notice().set("Opened a terminal for " + container.name() + "."),
                error -> prompts.ask("No shell was opened", error.getMessage(), "Close")));
  }

  private void inspect(Target target, Function<Console, JsonNode> read) {
    console()
        .ifPresent(console -> {
          ObservableList<String> lines = FXCollections.observableArrayList();
          StringProperty status = new SimpleStringProperty("Reading…");
          Sheets.show(
              prompts,
              new TextSheet("Inspect " + target.title(), lines, status, prompts::dismiss),
              () -> {});
          threads.run(
              () -> Json.pretty(read.apply(console)).lines().toList(),
              found -> {
                lines.setAll(found);
                status.set("As the engine describes it");
              },
              error -> status.set(error.getMessage()));
        });
  }

  private void edit(StackId stack, @Nullable Origin origin) {
    EditorSheet.open(fleet, sync, threads, prompts, stack, origin);
  }

  /** Another program can open only this computer's files, whose paths a host's may share. */
  private void open(Origin origin) {
    Optional<StackId> selected =
        selection.subject().getValue().flatMap(Target::of).map(Target::stack);
    boolean local =
        fleet.editableFile().equals(Optional.of(origin.file()))
            || (!fleet.isRecorded()
                && fleet
                    .declaredStacks()
                    .noneMatch(stack ->
                        selected.equals(Optional.of(stack.id()))
                            && !stack.source().location().isLocal()));
    if (!local && selected.isPresent()) {
      edit(selected.get(), origin);
      return;
    }
    threads.run(
        () -> Editor.open(computer, origin),
        _ -> fleet.notice().set("Opened " + origin + "."),
        error -> prompts.ask("The source was not opened", error.getMessage(), "Close"));
  }

  private Optional<Console> console() {
    return Optional.ofNullable(fleet.fleet().getValue()).map(Fleet::console);
  }

  private static String findings(Subject subject) {
    return subject
        .withDescendants()
        .flatMap(row -> row.findings().stream())
        .map(Finding::message)
        .distinct()
        .collect(Collectors.joining("\n"));
  }

  private static Optional<Runnable> when(boolean applies, Runnable run) {
    return applies ? Optional.of(run) : Optional.empty();
  }
}
