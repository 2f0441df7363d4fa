package dev.driftline.app.ui.gpu;

import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.SurveyPage;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Surveyed;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.drift.survey.GpuMap;
import dev.driftline.drift.survey.GpuReport;
import java.util.List;
import java.util.Set;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A card for each device of each host, with the findings beside them. */
public final class GpuView {
  private GpuView() {}

  public static Node of(FleetViewModel fleet, Threads threads) {
    Surveyed<GpuReport> model =
        new Surveyed<>(fleet, threads, survey -> survey.gpus(Set.of(), false));
    Button check =
        Controls.withId(
            "check-gpus",
            Controls.button(
                "Check with nvidia-smi",
                Feather.ACTIVITY,
                () -> model.ask(survey -> survey.gpus(Set.of(), true))));
    Controls.explained(check, "Run nvidia-smi in each container that holds an NVIDIA GPU");
    Label summary = Controls.label("", "muted");
    BorderPane main = Controls.withId("gpu-maps", new BorderPane());
    VBox findings = Controls.styled(new VBox(), "cards");
    model
        .state()
        .subscribe(state -> {
          GpuReport report = state.answer();
          check.setDisable(state.loading() || fleet.isRecorded());
          summary.setText(
              state.loading()
                  ? "Reading the hosts…"
                  : "Reserved means that a container's settings ask for a device. Only a check shows that it works.");
          if (report != null) {
            main.setCenter(maps(report.maps()));
            findings.getChildren().setAll(SurveyPage.findings(report.hosts(), report.findings()));
          }
        });
    return SurveyPage.of(
        model,
        Controls.styled(new HBox(summary, new Spacer(), check), "filter-bar"),
        main,
        Controls.styled(new VBox(findings), "side"));
  }

  private static Node maps(List<GpuMap> maps) {
    List<String> bare =
        maps.stream().filter(map -> map.devices().isEmpty()).map(GpuMap::host).toList();
    if (bare.size() == maps.size()) {
      return new EmptyState(
          new Look(Feather.CPU, "Nothing reserves a GPU", Tone.NEUTRAL),
          "No file declares one and no container holds one. No engine reports any, so the inventory is unknown.");
    }
    VBox hosts = Controls.styled(new VBox(), "gpu-hosts");
    maps.stream()
        .filter(map -> !map.devices().isEmpty())
        .forEach(map -> hosts.getChildren().add(host(map)));
    if (!bare.isEmpty()) {
      hosts
          .getChildren()
          .add(
              Controls.paragraph(
                  "No reservations, and "
                      + GpuMap.UNKNOWN_INVENTORY
                      + ": "
                      + String.join(", ", bare),
                  "muted"));
    }
    return Controls.scrolling(hosts);
  }

  private static Node host(GpuMap map) {
    Label name = Controls.label(map.host(), "host-name");
    name.setGraphic(new Icon(Feather.SERVER));
    Look inventory =
        map.inventory() == null
            ? new Look(Feather.HELP_CIRCLE, "Inventory unknown", Tone.NEUTRAL)
            : new Look(Feather.LIST, "Inventory from " + map.inventory(), Tone.ACCENT);
    FlowPane cards = Controls.styled(new FlowPane(), "devices");
    cards.setRowValignment(VPos.TOP);
    map.devices().forEach(device -> cards.getChildren().add(new DeviceCard(device)));
    return Controls.styled(new VBox(Controls.row(name, inventory.pill()), cards), "cards");
  }
}
