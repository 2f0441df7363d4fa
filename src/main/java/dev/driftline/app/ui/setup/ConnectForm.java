package dev.driftline.app.ui.setup;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.actual.transport.KnownHosts;
import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.HostAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Lists the hosts that this computer knows, and makes a workspace of those that are ticked. */
final class ConnectForm extends VBox {
  private final SetupModel model;
  private final Threads threads;
  private final Map<KnownHosts.Offer, CheckBox> ticks = new LinkedHashMap<>();
  private final TextField another = Controls.withId("another-host", new TextField());
  private final Label problem = Controls.paragraph("", "problem");
  private final Button connect;

  /** {@code compact} says that the default engine shows already, and so is ticked. */
  ConnectForm(SetupModel model, Threads threads, Runnable beforeConnecting, boolean compact) {
    this.model = model;
    this.threads = threads;
    setId("connect-form");
    getStyleClass().add(compact ? "compact" : "full");
    connect =
        Controls.button(
            "Connect",
            Feather.ARROW_RIGHT,
            () -> {
              beforeConnecting.run();
              connect();
            },
            Styles.ACCENT);
    another.setPromptText("Another host, such as deploy@edge.example.com");
    another.setAccessibleText("Another host's address");
    HBox.setHgrow(another, Priority.ALWAYS);
    Pane list = Controls.styled(compact ? new FlowPane() : new VBox(), "known-hosts");
    if (list instanceof FlowPane flow) {
      flow.prefWrapLengthProperty().bind(widthProperty());
    }
    Node scrolled =
        Controls.shownWhen(Bindings.isNotEmpty(list.getChildren()), Controls.scrolling(list));
    getChildren()
        .addAll(
            scrolled,
            Controls.row(another, Controls.withId("connect", connect)),
            Controls.shownWhen(problem.textProperty().isNotEmpty(), problem));
    Controls.onEnter(this, connect);
    threads.run(
        () -> KnownHosts.of(model.computer()),
        offers -> offers.forEach(offer -> list.getChildren().add(entry(offer, compact))),
        failure -> problem.setText(failure.getMessage()));
  }

  private Node entry(KnownHosts.Offer offer, boolean compact) {
    CheckBox tick = new CheckBox(offer.name());
    tick.setMnemonicParsing(false);
    tick.setSelected(compact && offer.name().equals(KnownHosts.LOCAL));
    ticks.put(offer, tick);
    return compact
        ? Controls.explained(tick, offer.address().display() + ", from " + offer.from())
        : Controls.row(tick, new Spacer(), Controls.rigid(Controls.label(offer.from(), "muted")));
  }

  private void connect() {
    List<KnownHosts.Offer> chosen =
        ticks.entrySet().stream()
            .filter(tick -> tick.getValue().isSelected())
            .map(Map.Entry::getKey)
            .toList();
    String typed = another.getText().strip();
    if (chosen.isEmpty() && typed.isEmpty()) {
      problem.setText("Tick a host, or type its address.");
      return;
    }
    Supplier<WorkspaceSetup> workspace = model.setup();
    connect.setDisable(true);
    threads.run(
        () -> {
          Map<String, HostAddress> hosts = new LinkedHashMap<>();
          chosen.forEach(offer -> add(hosts, offer.name(), offer.address()));
          if (!typed.isEmpty()) {
            add(hosts, SetupModel.newName("", typed, Set.of()), model.address(typed, ""));
          }
          WorkspaceSetup setup = workspace.get();
          hosts.forEach((name, address) -> {
            setup.putHost(name, address);
            setup.setDiscover(name, true);
          });
          return setup;
        },
        model::show,
        failure -> {
          connect.setDisable(false);
          problem.setText(failure.getMessage());
        });
  }

  /** A context and an ssh alias may share a name. */
  private static void add(Map<String, HostAddress> hosts, String name, HostAddress address) {
    for (int number = 1; !hosts.containsValue(address); number++) {
      hosts.putIfAbsent(number == 1 ? name : name + "-" + number, address);
    }
  }
}
