package dev.driftline.app.ui.matrix;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Callout;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.base.StackId;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What one stack runs on two hosts, where that differs. */
final class ComparePane extends VBox {
  private final Label title = Controls.paragraph("", "headline");
  private final ChoiceBox<String> left = new ChoiceBox<>();
  private final ChoiceBox<String> right = new ChoiceBox<>();
  private final VBox page = Controls.styled(new VBox(), "page");
  private List<StackReport> places = List.of();

  ComparePane() {
    setId("compare");
    left.setAccessibleText("First host");
    right.setAccessibleText("Second host");
    Stream.of(left, right).forEach(box -> box.valueProperty().subscribe(_ -> draw()));
    getChildren()
        .addAll(
            Controls.styled(
                new VBox(
                    title,
                    Controls.row(
                        Controls.rigid(Controls.label("Compare", "muted")),
                        left,
                        Controls.rigid(Controls.label("with", "muted")),
                        right)),
                "detail-heading"),
            Controls.scrolling(page));
  }

  /** Takes at least two. A newer read of the same ones keeps the choice of hosts. */
  void show(List<StackReport> stacks) {
    if (stacks.equals(places)) {
      return;
    }
    List<StackId> ids = stacks.stream().map(StackReport::id).toList();
    boolean others = !ids.equals(places.stream().map(StackReport::id).toList());
    places = stacks;
    if (others) {
      List<String> hosts = ids.stream().map(StackId::host).toList();
      title.setText(ids.getFirst().name());
      left.getItems().setAll(hosts);
      right.getItems().setAll(hosts);
      left.setValue(hosts.getFirst());
      right.setValue(hosts.get(1));
    }
    draw();
  }

  private void draw() {
    on(left.getValue())
        .ifPresent(one ->
            on(right.getValue()).ifPresent(other -> page.getChildren().setAll(parts(one, other))));
  }

  private Optional<StackReport> on(@Nullable String host) {
    return places.stream().filter(stack -> stack.id().host().equals(host)).findFirst();
  }

  private static List<Node> parts(StackReport one, StackReport other) {
    for (StackReport stack : List.of(one, other)) {
      if (stack.sync() == SyncState.UNKNOWN) {
        return List.of(
            new Callout(
                Look.of(SyncState.UNKNOWN),
                "There is nothing to compare, as " + stack.id() + " could not be read."));
      }
    }
    List<Node> parts = new ArrayList<>();
    HostDifference.between(one, other)
        .forEach(difference -> parts.add(card(difference, one.id().host(), other.id().host())));
    if (parts.isEmpty()) {
      parts.add(new Look(Feather.CHECK_CIRCLE, "It runs the same on both.", Tone.SUCCESS).badge());
    }
    if (one.source() == null || other.source() == null) {
      parts.add(
          Controls.paragraph(
              "Without a compose file, only images and counts are compared.", "muted"));
    }
    return parts;
  }

  private static Node card(HostDifference difference, String leftHost, String rightHost) {
    HBox heading =
        Controls.row(
            Controls.paragraph(difference.service() + ": " + difference.field(), "field-name"),
            new Spacer());
    if (difference.intended()) {
      heading.getChildren().add(new Look(Feather.FILE_TEXT, "As declared", Tone.NEUTRAL).pill());
    }
    return Controls.card(
        heading, side(leftHost, difference.left()), side(rightHost, difference.right()));
  }

  private static Node side(String host, String value) {
    return Controls.styled(
        new HBox(
            Controls.explained(Controls.label(host, "side-name"), host),
            Controls.paragraph(value, "mono")),
        "side");
  }
}
