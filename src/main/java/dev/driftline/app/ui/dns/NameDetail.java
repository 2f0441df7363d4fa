package dev.driftline.app.ui.dns;

import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.dns.DnsViewModel.Probing;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.SurveyPage;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The selected name or network: who holds it, and a probe of it. */
final class NameDetail extends VBox {
  private final DnsViewModel model;
  private final VBox results =
      Controls.withId("probe-results", Controls.styled(new VBox(), "cards"));

  NameDetail(DnsViewModel model) {
    this.model = model;
    setId("name-detail");
    getStyleClass().add("cards");
    model.selected.subscribe(item ->
        getChildren()
            .setAll(
                item == null
                    ? List.of(
                        Controls.paragraph(
                            "Select a name to see who holds it, and to resolve it from inside a container.",
                            "muted"))
                    : describe(item)));
    model.probing.subscribe(probing ->
        results
            .getChildren()
            .setAll(
                switch (probing) {
                  case Probing.Idle _ -> List.<Node>of();
                  case Probing.Running(var from) ->
                      List.of(
                          new Look(
                                  Feather.LOADER,
                                  "Asking from " + from.container() + "…",
                                  Tone.NEUTRAL)
                              .badge());
                  case Probing.Failed(String why) ->
                      List.of(Callout.failure("The probe failed", why));
                  case Probing.Done(var _, List<ProbeResult> all) ->
                      all.stream().map(NameDetail::card).toList();
                }));
  }

  private List<Node> describe(NameItem item) {
    NameRow name = item.name();
    NetworkNames network = item.network();
    List<Node> parts = new ArrayList<>();
    parts.add(
        name == null
            ? Controls.paragraph(network.name(), "headline")
            : Controls.row(
                Controls.paragraph(name.name(), "headline"), NameTree.look(name.state()).pill()));
    parts.add(
        Controls.paragraph(
            name == null || name.qualified() == null
                ? "On " + String.join(", ", network.hosts())
                : "Also " + name.qualified(),
            "muted"));
    Optional.ofNullable(network.note()).ifPresent(note -> parts.add(Controls.paragraph(note)));
    if (name != null) {
      parts.add(SurveyPage.title("PROMISED TO"));
      parts.add(
          Controls.paragraph(
              name.promisedTo().isEmpty()
                  ? "No stack's files"
                  : String.join(", ", name.promisedTo())));
      parts.add(SurveyPage.title("HELD BY"));
      parts.addAll(holders(network, name));
    }
    parts.add(SurveyPage.title("PROBE"));
    parts.addAll(probe(network, name));
    return parts;
  }

  private static List<Node> holders(NetworkNames network, NameRow name) {
    VBox holders = Controls.withId("holders", Controls.styled(new VBox(), "cards"));
    ComboBox<String> machine = choice(network.hosts(), "Seen from");
    machine
        .valueProperty()
        .subscribe(host ->
            holders
                .getChildren()
                .setAll(
                    name.holders().isEmpty()
                        ? List.of(Controls.label("Nothing", "muted"))
                        : name.seenFrom(host).stream()
                            .map(holder ->
                                new VBox(
                                    Controls.paragraph(
                                        String.join("  ", holder.addresses()), "mono"),
                                    Controls.paragraph(
                                        holder.name()
                                            + (holder.host().isEmpty()
                                                ? ""
                                                : " on " + holder.host()),
                                        "muted")))
                            .toList()));
    return name.type() == NameRow.Type.NEAREST
        ? List.of(labelled("Seen from", machine), holders)
        : List.of(holders);
  }

  private List<Node> probe(NetworkNames network, @Nullable NameRow name) {
    if (!model.canProbe() || network.clients().isEmpty()) {
      return List.of(
          Controls.paragraph(
              model.canProbe()
                  ? "No container runs on this network to ask from."
                  : "On live hosts, a probe resolves the name from inside a container. This fleet is a recording.",
              "muted"));
    }
    ComboBox<NetworkNames.Client> from = choice(network.clients(), "Probe from");
    TextField asked = new TextField(name == null ? "" : name.name());
    asked.setPromptText("All names");
    asked.setAccessibleText("Name to resolve");
    HBox.setHgrow(asked, Priority.ALWAYS);
    Button run =
        Controls.withId(
            "probe",
            Controls.button(
                "Probe",
                Feather.CROSSHAIR,
                () -> model.probe(from.getValue(), asked.getText()),
                Styles.ACCENT));
    asked.setOnAction(event -> run.fire());
    Controls.explained(
        run, "Ask the container's own name server, from a helper that is removed afterwards");
    return List.of(labelled("From", from), Controls.row(asked, run), results);
  }

  private static Node card(ProbeResult result) {
    Look look =
        switch (result.outcome()) {
          case MATCHES -> new Look(Feather.CHECK_CIRCLE, result.outcome().label(), Tone.SUCCESS);
          case DIFFERS, UNRESOLVED ->
              new Look(Feather.X_CIRCLE, result.outcome().label(), Tone.DANGER);
          case OUTSIDE, UNKNOWN ->
              new Look(Feather.HELP_CIRCLE, result.outcome().label(), Tone.NEUTRAL);
        };
    return new Callout(
        look,
        result.name() + (result.note() == null ? "" : ": " + result.note()),
        addresses("Expected", result.expected()),
        addresses("Answer", result.answer()));
  }

  private static Node addresses(String side, List<String> addresses) {
    return Controls.row(
        Controls.label(side, "muted", "side-name"),
        Controls.paragraph(addresses.isEmpty() ? "none" : String.join(", ", addresses), "mono"));
  }

  private static <T> ComboBox<T> choice(List<T> items, String purpose) {
    ComboBox<T> choice = new ComboBox<>();
    choice.getItems().setAll(items);
    choice.setValue(items.getFirst());
    choice.setAccessibleText(purpose);
    choice.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(choice, Priority.ALWAYS);
    return choice;
  }

  private static Node labelled(String text, Node control) {
    return Controls.row(Controls.rigid(Controls.label(text, "muted")), control);
  }
}
