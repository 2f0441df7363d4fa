package dev.driftline.app.ui.hosts;

import dev.driftline.app.ui.dns.DnsView;
import dev.driftline.app.ui.dns.DnsViewModel;
import dev.driftline.app.ui.gpu.GpuView;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Lazy;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.HostState;
import dev.driftline.app.ui.state.Surveyed;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.DriftlineException;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.usage.HostUsage;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Separator;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/**
 * A bar that chooses the host and the page. Only the page in front is in the scene, and asks for
 * anything.
 */
public final class HostsView extends BorderPane {
  private final ObjectProperty<@Nullable String> host = new SimpleObjectProperty<>();
  private final ObjectProperty<Supplier<Node>> front = new SimpleObjectProperty<>();

  public HostsView(FleetViewModel fleet, Threads threads) {
    setId("hosts");
    getStylesheets()
        .add(Objects.requireNonNull(HostsView.class.getResource("hosts.css")).toExternalForm());
    ComboBox<@Nullable String> chooser = Controls.withId("host-chooser", new ComboBox<>());
    chooser.setAccessibleText("Host");
    chooser.valueProperty().bindBidirectional(host);
    fleet
        .hosts()
        .map(all -> all.stream().map(HostState::name).toList())
        .subscribe(names -> {
          if (!names.equals(chooser.getItems())) {
            String chosen = host.get();
            chooser.getItems().setAll(names);
            host.set(
                chosen != null && names.contains(chosen)
                    ? chosen
                    : names.stream().findFirst().orElse(null));
          }
        });
    ToggleButton containers =
        tab(
            "Containers",
            Feather.ACTIVITY,
            () -> ContainersPage.of(new ContainersViewModel(fleet, host, threads)));
    ToggleButton ports = tab("Ports", Feather.LOG_IN, () -> PortsPage.of(fleet, host, threads));
    ToggleButton disk = tab("Disk", Feather.HARD_DRIVE, () -> DiskPage.of(fleet, host, threads));
    ToggleButton dns =
        tab("DNS", Feather.GLOBE, () -> DnsView.of(new DnsViewModel(fleet, threads)));
    ToggleButton gpus = tab("GPUs", Feather.CPU, () -> GpuView.of(fleet, threads));
    chooser.disableProperty().bind(dns.selectedProperty().or(gpus.selectedProperty()));
    setTop(
        Controls.styled(
            new HBox(
                new Icon(Feather.SERVER),
                chooser,
                containers,
                ports,
                disk,
                new Separator(Orientation.VERTICAL),
                Controls.label("All hosts", "muted", "group"),
                dns,
                gpus),
            "hosts-bar"));
    centerProperty().bind(front.map(Supplier::get));
  }

  /** One host's usage, which is asked for again when another is chosen. */
  static Surveyed<HostUsage> surveyOf(
      FleetViewModel fleet,
      ObservableValue<@Nullable String> host,
      boolean withDisk,
      Threads threads) {
    AtomicReference<String> asked = new AtomicReference<>("");
    Surveyed<HostUsage> survey =
        new Surveyed<>(
            fleet,
            threads,
            questions -> {
              HostUsage found =
                  questions
                      .usage()
                      .of(Scope.onHost(Objects.requireNonNull(asked.get())), withDisk)
                      .getFirst();
              String why = found.host().error();
              if (why != null) {
                throw new DriftlineException(why);
              }
              return found;
            });
    host.subscribe(name -> {
      asked.set(Objects.requireNonNullElse(name, ""));
      survey.forget();
    });
    return survey;
  }

  private ToggleButton tab(String title, Ikon icon, Supplier<Node> make) {
    Supplier<Node> page = new Lazy<>(() -> make.get());
    if (front.get() == null) {
      front.set(page);
    }
    ToggleButton tab = new ToggleButton(title, new Icon(icon));
    tab.getStyleClass().setAll("view-tab");
    front.subscribe(shown -> tab.setSelected(page.equals(shown)));
    tab.setOnAction(_ -> {
      front.set(page);
      tab.setSelected(true);
    });
    return tab;
  }
}
