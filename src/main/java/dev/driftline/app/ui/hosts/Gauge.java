package dev.driftline.app.ui.hosts;

import dev.driftline.app.ui.kit.Controls;
import dev.driftline.base.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleFunction;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Line;
import javafx.scene.shape.Polygon;
import javafx.scene.shape.Polyline;

/**
 * A small chart with the limit as a dashed line, and beside it the latest value above that limit.
 */
final class Gauge extends HBox {
  private static final double WIDTH = 92;
  private static final double HEIGHT = 26;
  private static final double NEARLY_FULL = 0.9;

  /** So many fill the chart. Later ones move closer together. */
  private static final int FEWEST_POINTS = 8;

  private final DoubleFunction<String> words;
  private final double smallestScale;
  private final Polygon area = Controls.styled(new Polygon(), "area");
  private final Polyline curve = Controls.styled(new Polyline(), "curve");
  private final Line limitLine = Controls.styled(new Line(0, 0, WIDTH, 0), "limit");
  private final Label value = Controls.label("");
  private final Label caption = Controls.label("", "caption");

  /** {@code smallestScale} keeps an idle container's noise from filling the chart. */
  Gauge(DoubleFunction<String> words, double smallestScale) {
    this.words = words;
    this.smallestScale = smallestScale;
    Pane chart = Controls.styled(new Pane(area, curve, limitLine), "plot");
    chart.setMinSize(WIDTH, HEIGHT);
    chart.setPrefSize(WIDTH, HEIGHT);
    chart.setMaxSize(WIDTH, HEIGHT);
    getStyleClass().addAll("row", "gauge");
    getChildren().addAll(chart, Controls.styled(new VBox(value, caption), "two-lines"));
  }

  /**
   * A limit of zero is none. Where no file declares the container, {@code declared} is the live
   * one.
   */
  void show(List<Double> points, double live, double declared) {
    double limit = declared > 0 ? declared : live;
    double peak = points.stream().mapToDouble(Double::doubleValue).max().orElse(0);
    double top =
        limit > 0
            ? Math.max(limit, peak) * 1.15
            : Math.max(smallestScale, peak * 2); // or it would look full
    List<Double> path = new ArrayList<>();
    int span = Math.max(FEWEST_POINTS, points.size());
    for (int at = 0; at < points.size(); at++) {
      path.add(WIDTH * (span - points.size() + at) / (span - 1));
      path.add(HEIGHT * (1 - points.get(at) / top));
    }
    curve.getPoints().setAll(path);
    area.getPoints()
        .setAll(
            path.isEmpty()
                ? path
                : Lists.concat(path, List.of(WIDTH, HEIGHT, path.getFirst(), HEIGHT)));
    limitLine.setVisible(limit > 0);
    limitLine.setLayoutY(Math.round(HEIGHT * (1 - limit / top)) + 0.5);
    value.setText(points.isEmpty() ? "–" : words.apply(points.getLast()));
    caption.setText(
        live == declared
            ? (live == 0 ? "no limit" : "limit " + words.apply(live))
            : (live == 0 ? "no limit" : "limit " + words.apply(live))
                + ", declared "
                + (declared == 0 ? "none" : words.apply(declared)));
    Controls.inState(caption, "differs", live != declared);
    Controls.inState(
        this,
        "nearly-full",
        live > 0 && !points.isEmpty() && points.getLast() >= live * NEARLY_FULL);
    setAccessibleText(value.getText() + ", " + caption.getText());
  }
}
