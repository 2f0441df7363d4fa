package dev.driftline.app.ui.hosts;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.SurveyPage;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Surveyed;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Amounts;
import dev.driftline.feature.usage.DiskReport;
import dev.driftline.feature.usage.DiskReport.Part;
import dev.driftline.feature.usage.DiskReport.Share;
import dev.driftline.fleet.usage.HostUsage;
import java.util.Comparator;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** What takes up one host's disk, by stack, and below it the plan of a clean-up. */
final class DiskPage {
  private DiskPage() {}

  static Node of(FleetViewModel fleet, ObservableValue<@Nullable String> host, Threads threads) {
    Surveyed<HostUsage> survey = HostsView.surveyOf(fleet, host, true, threads);
    ObservableValue<DiskReport> disk =
        survey
            .state()
            .map(Surveyed.State::answer)
            .map(HostUsage::disk)
            .orElse(new DiskReport("", List.of(), List.of(), true));
    CleanupViewModel cleanup = new CleanupViewModel(fleet, threads, survey::forget);
    host.subscribe(cleanup::dismiss);
    UsageTable<Share> table = new UsageTable<>("disk", "Disk by stack", 32);
    table.text("Stack", 150, Share::stack, Comparator.comparing(Share::stack));
    table.column(
        "Total",
        200,
        Comparator.comparingLong(Share::total),
        () ->
            Controls.row(
                Controls.label("", "total"), Controls.styled(new ProgressBar(), Styles.SMALL)),
        (row, share) -> {
          ((Label) row.getChildren().getFirst()).setText(Amounts.roughBytes(share.total()));
          ((ProgressBar) row.getChildren().getLast())
              .setProgress((double) share.total() / Math.max(1, disk.getValue().total()));
          row.setAccessibleText(Amounts.roughBytes(share.total()));
        });
    for (Part part : Part.values()) {
      table
          .text(
              part.label(),
              100,
              share ->
                  share.bytes(part) > 0
                      ? Amounts.roughBytes(share.bytes(part))
                      : (part == Part.LOGS && share.isStack() && !disk.getValue().logsMeasured()
                          ? "?"
                          : "–"),
              Comparator.comparingLong(share -> share.bytes(part)))
          .getStyleClass()
          .add("amount");
    }
    table.setPlaceholder(Controls.label("Docker stores nothing here", "muted"));
    Label summary = Controls.label("", "muted");
    disk.subscribe(report -> {
      table.show(report.shares());
      summary.setText(
          "Docker takes "
              + Amounts.roughBytes(report.total())
              + " here, without bind mounts."
              + (report.logsMeasured()
                  ? ""
                  : " Logs are missing from that, as their files could not be reached."));
    });
    Button clean =
        Controls.withId(
            "clean-up",
            Controls.button(
                "Clean up…",
                Feather.TRASH_2,
                () -> cleanup.plan(disk.getValue().host()),
                "compact"));
    clean.disableProperty().bind(fleet.pinned());
    Controls.explained(
        clean, "Plan the removal of the images that nothing needs, and of unused build cache");
    SplitPane page =
        new SplitPane(
            SurveyPage.of(
                survey,
                new BorderPane(
                    table,
                    Controls.styled(new HBox(summary, new Spacer(), clean), "filter-bar"),
                    null,
                    null,
                    null)));
    ((Region) page.getItems().getFirst()).setMinHeight(0);
    page.setOrientation(Orientation.VERTICAL);
    page.setMinSize(0, 0);
    CleanupPanel panel = new CleanupPanel(cleanup);
    cleanup
        .phase()
        .map(phase -> phase != CleanupViewModel.Phase.CLOSED)
        .subscribe((_, open) -> {
          if (open) {
            page.getItems().add(panel);
            page.setDividerPositions(0.36);
            panel.requestFocus(); // never Apply, so that a stray key changes nothing
          } else {
            page.getItems().remove(panel);
          }
        });
    return page;
  }
}
