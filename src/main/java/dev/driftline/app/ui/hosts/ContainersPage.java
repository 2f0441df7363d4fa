package dev.driftline.app.ui.hosts;

import atlantafx.base.controls.Spacer;
import dev.driftline.actual.usage.Sample;
import dev.driftline.app.ui.hosts.ContainersViewModel.Row;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.ShowLogs;
import dev.driftline.app.ui.kit.SurveyPage;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.base.Amounts;
import dev.driftline.feature.usage.HostStacks;
import dev.driftline.feature.usage.Limits;
import dev.driftline.fleet.usage.HostUsage;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TableRow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;

/** CPU and memory of each container on one host, beside its limits. */
final class ContainersPage {
  private ContainersPage() {}

  static Node of(ContainersViewModel model) {
    UsageTable<Row> table = new UsageTable<>("containers", "Containers", 42);
    table.column(
        "Container",
        210,
        Comparator.comparing(row -> row.container().name()),
        () -> Controls.styled(new VBox(new Label(), Controls.label("", "caption")), "two-lines"),
        (lines, row) -> {
          HostStacks.Member member = row.container().member();
          ((Label) lines.getChildren().getFirst()).setText(member.container());
          ((Label) lines.getChildren().getLast())
              .setText(member.stack().name() + " / " + member.service());
          lines.setAccessibleText(member.container());
        });
    live(
        table,
        "CPU",
        260,
        series -> latest(series.cpu()),
        () -> new Gauge(Amounts::percent, 0.1),
        (gauge, row) ->
            gauge.show(
                row.series().get().cpu(), row.container().limits().cpu(), declared(row).cpu()));
    live(
        table,
        "Memory",
        310,
        series -> latest(series.memory()),
        () -> new Gauge(bytes -> Amounts.roughBytes((long) bytes), 64 << 20),
        (gauge, row) ->
            gauge.show(
                row.series().get().memory(),
                (double) row.container().limits().memory(),
                (double) declared(row).memory()));
    live(
        table,
        "Up",
        90,
        series ->
            sample(series)
                .flatMap(Sample::uptime)
                .map(Duration::toSeconds)
                .orElse(-1L)
                .doubleValue(),
        Label::new,
        (label, row) ->
            label.setText(
                sample(row.series().get())
                    .map(last ->
                        last.status().equals("running")
                            ? last.uptime().map(Amounts::roughly).orElse("–")
                            : last.status())
                    .orElse("–")));
    live(
        table,
        "Restarts",
        80,
        series -> sample(series).map(Sample::restarts).orElse(-1),
        Label::new,
        (label, row) ->
            label.setText(
                sample(row.series().get())
                    .map(last -> Integer.toString(last.restarts()))
                    .orElse("–")));
    table.setPlaceholder(
        new EmptyState(
            new Look(Feather.BOX, "No containers", Tone.NEUTRAL), "Nothing runs on this host."));
    model.rows.subscribe(table::show);
    model.measure(table::rowsOnScreen);
    // A sheet or a question that covers the page disables it.
    model.visible.bind(
        table
            .sceneProperty()
            .flatMap(Scene::windowProperty)
            .flatMap(window ->
                window instanceof Stage stage
                    ? stage
                        .showingProperty()
                        .and(stage.iconifiedProperty().not())
                        .and(table.disabledProperty().not())
                    : window.showingProperty())
            .orElse(false));
    Runnable logs =
        () ->
            Optional.ofNullable(table.getSelectionModel().getSelectedItem())
                .map(row -> row.container().member())
                .ifPresent(member ->
                    table.fireEvent(
                        new ShowLogs(member.stack(), member.service(), member.container())));
    Controls.onKey(table, KeyCode.ENTER, logs);
    table.setRowFactory(_ -> {
      TableRow<Row> row = new TableRow<>();
      row.setOnMouseClicked(event -> {
        if (event.getButton() == MouseButton.PRIMARY
            && event.getClickCount() == 2
            && !row.isEmpty()) {
          logs.run();
        }
      });
      return row;
    });
    Button showLogs = Controls.button("Logs", Feather.ALIGN_LEFT, logs, "compact");
    showLogs.disableProperty().bind(table.getSelectionModel().selectedItemProperty().isNull());
    return SurveyPage.of(
        model.survey,
        new BorderPane(
            table,
            Controls.styled(new HBox(summary(model), new Spacer(), showLogs), "filter-bar"),
            null,
            null,
            null));
  }

  private static Label summary(ContainersViewModel model) {
    Label summary = Controls.label("", "muted", "summary");
    Runnable update =
        () -> {
          Controls.inState(summary, "failed", !model.failure.get().isEmpty());
          HostUsage host = model.survey.state().getValue().answer();
          if (host != null) {
            long stopped = host.containers().stream().filter(each -> !each.running()).count();
            summary.setText(
                !model.failure.get().isEmpty()
                    ? "Not measured: " + model.failure.get()
                    : "%s%s, on %s and %s. 100%% is one core."
                        .formatted(
                            Amounts.count(host.containers().size(), "container"),
                            stopped == 0 ? "" : " (" + stopped + " stopped)",
                            Amounts.count((long) host.capacity().cpu(), "core"),
                            Amounts.roughBytes(host.capacity().memory())));
          }
        };
    model.failure.subscribe(update);
    model.survey.state().subscribe(_ -> update.run());
    return summary;
  }

  /** A column whose cells follow their row's measurements. */
  private static <N extends Node> void live(
      UsageTable<Row> table,
      String title,
      double width,
      ToDoubleFunction<Series> order,
      Supplier<N> make,
      BiConsumer<N, Row> show) {
    table.column(
        title,
        width,
        Comparator.comparingDouble(row -> order.applyAsDouble(row.series().get())),
        make,
        (node, row) -> {
          if (node.getUserData() instanceof Subscription toEarlierRow) {
            toEarlierRow.unsubscribe();
          }
          node.setUserData(row.series().subscribe(_ -> show.accept(node, row)));
        });
  }

  private static Limits declared(Row row) {
    return Objects.requireNonNullElse(row.container().declared(), row.container().limits());
  }

  private static Optional<Sample> sample(Series series) {
    return Optional.ofNullable(series.last());
  }

  private static double latest(List<Double> points) {
    return points.isEmpty() ? -1 : points.getLast();
  }
}
