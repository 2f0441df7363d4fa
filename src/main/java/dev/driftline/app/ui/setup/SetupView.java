package dev.driftline.app.ui.setup;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.setup.ReceiverEdits;
import dev.driftline.app.setup.SourcePlace;
import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.HostAddress;
import dev.driftline.desired.workspace.Receiver;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The workspace's hosts, sources and stacks, with the ways to change them. */
final class SetupView extends VBox {
  private record Listed(Map<String, SourcePlace> sources, List<String> stacks) {}

  private final Setup setup;
  private final SetupModel model;
  private final FleetViewModel fleet;
  private final VBox page = Controls.styled(new VBox(), "setup-page");

  SetupView(Setup setup, SetupModel model, FleetViewModel fleet, Threads threads) {
    this.setup = setup;
    this.model = model;
    this.fleet = fleet;
    getChildren().add(Controls.scrolling(new StackPane(page)));
    page.disableProperty().bind(fleet.pinned());
    Runnable reload =
        () -> {
          Optional<WorkspaceSetup> file =
              model.file().map(path -> new WorkspaceSetup(path, model.computer()));
          if (getScene() != null) {
            threads.run(
                () ->
                    file.map(workspace -> new Listed(workspace.sources(), workspace.listedStacks()))
                        .orElse(new Listed(Map.of(), List.of())),
                this::show,
                failure -> page.getChildren().setAll(Controls.paragraph(failure.getMessage())));
          }
        };
    sceneProperty().subscribe(reload);
    fleet
        .reading()
        .subscribe((_, reading) -> {
          if (!reading) {
            reload.run();
          }
        });
  }

  private void show(Listed listed) {
    String where =
        model
            .file()
            .map(file ->
                "Saved in " + file + ". It holds no secret, and your comments in it are kept.")
            .orElse("You have no workspace open. Adding a host starts one.");
    page.getChildren()
        .setAll(
            Controls.paragraph(where, "muted"),
            section(
                "Hosts",
                "No host yet.",
                model.hosts().entrySet().stream().map(host -> host(host.getKey(), host.getValue())),
                Controls.button("Add a host…", Feather.PLUS, setup::addHost, "compact")),
            section(
                "Sources",
                "Point at a repository, or a folder here or on a host, and Driftline proposes its stacks.",
                listed.sources().entrySet().stream()
                    .map(source -> source(source.getKey(), source.getValue())),
                Controls.button("Add compose files…", Feather.PLUS, setup::addSource, "compact")),
            section(
                "Stacks",
                "No stack yet, besides those that a host reveals.",
                listed.stacks().stream().map(this::stack)),
            section(
                "Alerts",
                "Alerts show only in this window. Add a webhook, ntfy, Slack or Discord to get them elsewhere.",
                model.receivers().stream().map(this::receiver),
                Controls.button(
                    "Add a receiver…", Feather.PLUS, () -> setup.receiverSheet(null), "compact")));
  }

  private Node receiver(Receiver receiver) {
    String name = receiver.toString();
    return entry(
        Feather.BELL,
        name,
        receiver.variable() != null && model.computer().variable(receiver.variable()).isEmpty()
            ? "That variable is not set here, so this window sends nothing."
            : "",
        action("Send a test", name, () -> setup.receiverSheet(receiver).test()),
        action("Edit…", name, () -> setup.receiverSheet(receiver)),
        action(
            "Remove…",
            name,
            () ->
                setup.confirmRemoval(
                    "the " + name,
                    "",
                    workspace ->
                        ReceiverEdits.replace(
                            workspace.file(), model.computer(), receiver, null))));
  }

  private Node host(String name, HostAddress address) {
    Runnable test =
        () -> {
          HostSheet sheet = setup.hostSheet();
          sheet.edit(name, address);
          sheet.test();
        };
    return entry(
        Feather.SERVER,
        name,
        address.display() + (model.discovers(name) ? ", and each Compose project there" : ""),
        action("Test", name, test),
        action("Edit…", name, () -> setup.hostSheet().edit(name, address)),
        action(
            "Remove…",
            name,
            () ->
                setup.confirmRemoval(
                    "host " + name,
                    "Stacks that are on no other host go with it.",
                    workspace -> workspace.removeHost(name))));
  }

  private Node source(String name, SourcePlace place) {
    return entry(
        place instanceof SourcePlace.Folder ? Feather.FOLDER : Feather.GIT_BRANCH,
        name,
        place.display(),
        action("Edit or find stacks…", name, () -> setup.sourceSheet().edit(name, place)),
        action(
            "Remove…",
            name,
            () ->
                setup.confirmRemoval(
                    "source " + name,
                    "Its stacks go with it; its files stay.",
                    workspace -> workspace.removeSource(name))));
  }

  private Node stack(String name) {
    String hosts =
        fleet
            .declaredStacks()
            .filter(stack -> stack.id().name().equals(name))
            .map(stack -> stack.id().host())
            .collect(Collectors.joining(", ", "on ", ""));
    return entry(
        Feather.LAYERS,
        name,
        hosts,
        action(
            "Remove…",
            name,
            () ->
                setup.confirmRemoval(
                    "stack " + name,
                    "It will show as unmanaged.",
                    workspace -> workspace.removeStack(name))));
  }

  private static Node section(String title, String none, Stream<Node> entries, Node... actions) {
    VBox list = Controls.styled(new VBox(entries.toArray(Node[]::new)), "entry-list");
    if (list.getChildren().isEmpty()) {
      list.getChildren().add(Controls.paragraph(none, "muted", "entry"));
    }
    HBox heading = Controls.row(Controls.label(title, "headline"), new Spacer());
    heading.getChildren().addAll(actions);
    return Controls.styled(new VBox(heading, list), "setup-section");
  }

  private static Node entry(Feather icon, String name, String detail, Node... actions) {
    Label caption = Controls.copyable(Controls.label(detail, "muted"), () -> detail);
    HBox row =
        Controls.row(
            new Icon(icon),
            Controls.rigid(Controls.label(name, "entry-name")),
            caption,
            new Spacer());
    row.getChildren().addAll(actions);
    return Controls.styled(row, "entry");
  }

  private static Button action(String text, String subject, Runnable action) {
    Button button = Controls.button(text, null, action, "compact", Styles.FLAT);
    button.setAccessibleText(text + " " + subject);
    return button;
  }
}
