package dev.driftline.app.ui.history;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Tweaks;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.base.Ages;
import dev.driftline.feature.timeline.Condition;
import dev.driftline.feature.timeline.Strip;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/**
 * Each stack's conditions along one time axis. Choosing a strip narrows the events to its stack.
 */
final class StripList extends VBox {
  private static final int ROW_HEIGHT = 20;
  private static final int NAME_WIDTH = 160;

  private final HistoryViewModel model;
  private final ListView<Strip> list = new ListView<>();
  private final Label start = Controls.label("", "muted");

  StripList(HistoryViewModel model) {
    this.model = model;
    setId("strips");
    list.setAccessibleText("Each stack over time");
    list.getStyleClass().add(Tweaks.EDGE_TO_EDGE);
    list.setFixedCellSize(ROW_HEIGHT);
    list.setMinHeight(ROW_HEIGHT);
    list.setCellFactory(_ -> {
      ListCell<Strip> cell = new ListCell<>();
      cell.setPrefWidth(0);
      cell.graphicProperty().bind(cell.itemProperty().map(this::row));
      cell.accessibleTextProperty()
          .bind(
              cell.itemProperty()
                  .map(strip ->
                      strip.stack() + ", now " + strip.spans().getLast().condition().label()));
      cell.setOnMouseClicked(_ -> choose(cell.getItem()));
      return cell;
    });
    Controls.onKey(list, KeyCode.ENTER, () -> choose(list.getFocusModel().getFocusedItem()));
    HBox axis = Controls.styled(Controls.row(start, new Spacer()), "axis");
    for (Condition condition : Condition.values()) {
      axis.getChildren()
          .add(key(condition.label(), Controls.styled(new Region(), "span", condition.word())));
    }
    axis.getChildren()
        .addAll(
            key("Sync", Controls.styled(new Region(), "sync-mark")),
            new Spacer(),
            Controls.label("Now", "muted"));
    getChildren().addAll(list, axis);
  }

  /** Takes up to about a quarter of this height. */
  void fitInto(double height) {
    list.setMaxHeight(Math.max(2, Math.floor(height / 4 / ROW_HEIGHT)) * ROW_HEIGHT + 2);
  }

  void show(List<Strip> strips) {
    list.getItems().setAll(strips);
    list.setPrefHeight(strips.size() * ROW_HEIGHT + 2);
    start.setText(
        strips.isEmpty() ? "" : Ages.localTime(strips.getFirst().spans().getFirst().from()));
    setVisible(!strips.isEmpty());
    setManaged(isVisible());
  }

  private void choose(@Nullable Strip strip) {
    if (strip != null) {
      model.stack().set(strip.stack().equals(model.stack().get()) ? null : strip.stack());
    }
  }

  private static Label key(String word, Region sample) {
    Label key = Controls.label(word, "muted", "key");
    key.setGraphic(sample);
    return key;
  }

  private Node row(Strip strip) {
    Label name = Controls.label(strip.stack().toString());
    name.setMinWidth(NAME_WIDTH);
    name.setPrefWidth(NAME_WIDTH);
    Bar bar = new Bar(strip);
    HBox.setHgrow(bar, Priority.ALWAYS);
    HBox row = Controls.styled(Controls.row(name, bar), "strip");
    Controls.inState(
        row, "dimmed", model.stack().get() != null && !strip.stack().equals(model.stack().get()));
    return row;
  }

  /** Draws bad times last, and at least a few pixels wide, so that a short one still shows. */
  private static final class Bar extends Pane {
    private static final double NARROWEST = 3;

    private record Part(Region node, double from, double until) {}

    private final List<Part> parts = new ArrayList<>();

    Bar(Strip strip) {
      Instant from = strip.spans().getFirst().from();
      double length =
          Math.max(1, Duration.between(from, strip.spans().getLast().until()).toMillis());
      ToDoubleFunction<Instant> place = time -> Duration.between(from, time).toMillis() / length;
      List<Condition> order =
          List.of(
              Condition.UNWATCHED,
              Condition.IN_SYNC,
              Condition.UNKNOWN,
              Condition.DRIFTED,
              Condition.DEGRADED);
      for (Strip.Span span :
          strip.spans().stream()
              .sorted(Comparator.comparingInt(each -> order.indexOf(each.condition())))
              .toList()) {
        Label node = Controls.label("", "span", span.condition().word());
        Controls.explained(
            node,
            "%s from %s to %s"
                .formatted(
                    span.condition().label(),
                    Ages.localTime(span.from()),
                    Ages.localTime(span.until())));
        parts.add(
            new Part(node, place.applyAsDouble(span.from()), place.applyAsDouble(span.until())));
      }
      strip
          .syncs()
          .forEach(at ->
              parts.add(
                  new Part(
                      Controls.styled(new Region(), "sync-mark"),
                      place.applyAsDouble(at),
                      place.applyAsDouble(at))));
      parts.forEach(part -> getChildren().add(part.node()));
      setPrefSize(0, ROW_HEIGHT - 4);
      setMinSize(0, 0);
    }

    @Override
    protected void layoutChildren() {
      for (Part part : parts) {
        double width = Math.max(NARROWEST, (part.until() - part.from()) * getWidth());
        double inset = part.node() instanceof Label ? 3 : 0;
        part.node()
            .resizeRelocate(
                Math.min(part.from() * getWidth(), getWidth() - width),
                inset,
                width,
                getHeight() - 2 * inset);
      }
    }
  }
}
