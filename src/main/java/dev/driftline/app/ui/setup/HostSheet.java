package dev.driftline.app.ui.setup;

import atlantafx.base.theme.Styles;
import dev.driftline.actual.transport.KnownHosts;
import dev.driftline.app.setup.HostTest;
import dev.driftline.app.setup.WorkspaceSetup;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.base.HostAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import org.kordamp.ikonli.feather.Feather;

/** Adds a host, or changes its address. */
final class HostSheet {
  private final Sheet sheet;
  private final SetupModel model;
  private final Runnable beforeTest;
  private final TextField address = Controls.withId("host-address", new TextField());
  private final TextField name = Controls.withId("host-name", new TextField());
  private final TextField certificates = new TextField();
  private final CheckBox discover =
      new CheckBox("Compare each Compose project there with its files on the host");

  HostSheet(Sheet sheet, SetupModel model, Runnable beforeTest) {
    this.sheet = sheet;
    this.model = model;
    this.beforeTest = beforeTest;

    name.setPromptText("From the address, if left empty");
    certificates.setPromptText("A folder with ca.pem, cert.pem and key.pem");
  }

  void add(List<KnownHosts.Offer> known) {
    discover.setSelected(true);
    Map<String, HostAddress> hosts = model.hosts();
    List<Button> offers =
        known.stream()
            .filter(offer -> !hosts.containsValue(offer.address()))
            .map(this::offer)
            .toList();
    List<Node> body = new ArrayList<>();
    if (!offers.isEmpty()) {
      ScrollPane found =
          Controls.scrolling(Controls.styled(new FlowPane(offers.toArray(Node[]::new)), "offers"));
      body.add(Sheet.field("Known on this computer", Controls.styled(found, "offer-list")));
    }
    body.addAll(fields());
    show("Add a host", body, "Add host", hosts.keySet());
  }

  void edit(String host, HostAddress current) {
    name.setText(host);
    discover.setSelected(model.discovers(host));
    name.setDisable(true); // stacks and history refer to it
    address.setText(current.display());
    if (current instanceof HostAddress.Url url && url.tls() != null) {
      certificates.setText(url.tls().toString());
    }
    show("Host " + host, fields(), "Save", Set.of());
  }

  void test() {
    String typed = address.getText();
    String folder = certificates.getText();
    beforeTest.run();
    sheet.attempt(
        "Connecting…",
        () -> HostTest.run(model.address(typed, folder), model.computer()),
        answer -> sheet.succeed("Connected", answer));
  }

  private List<Node> fields() {
    Node tls =
        Controls.shownWhen(
            address.textProperty().map(text -> text.strip().startsWith("tcp://")),
            Sheet.field("TLS certificates", certificates));
    return List.of(
        Sheet.field(
            "Address",
            address,
            "Such as deploy@edge.example.com for ssh, tcp://host:2376, or a socket's path."),
        tls,
        Sheet.field("Name", name),
        discover);
  }

  private void show(String title, List<Node> body, String verb, Set<String> taken) {
    Button save = Controls.button(verb, null, () -> save(taken), Styles.ACCENT);
    sheet.show(title, body, Controls.button("Test connection", Feather.ACTIVITY, this::test), save);
    address.requestFocus();
  }

  private void save(Set<String> taken) {
    String typed = address.getText();
    String folder = certificates.getText();
    String typedName = name.getText();
    boolean discovers = discover.isSelected();
    Supplier<WorkspaceSetup> workspace = model.setup();
    sheet.attempt(
        "Saving…",
        () -> {
          HostAddress chosen = model.address(typed, folder);
          String host = SetupModel.newName(typedName, typed, taken);
          WorkspaceSetup setup = workspace.get();
          setup.putHost(host, chosen);
          setup.setDiscover(host, discovers);
          return setup;
        },
        setup -> {
          sheet.close();
          model.show(setup);
        });
  }

  private Button offer(KnownHosts.Offer offer) {
    Runnable fill =
        () -> {
          name.setText(offer.name());
          address.setText(offer.address().display());
        };
    Feather icon = offer.address() instanceof HostAddress.Context ? Feather.BOX : Feather.SERVER;
    return Controls.explained(
        Controls.button(offer.name(), icon, fill, "compact"),
        offer.address().display() + ", from " + offer.from());
  }
}
