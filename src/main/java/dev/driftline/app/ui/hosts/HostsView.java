package dev.driftline.app.ui.hosts;

import dev.driftline.app.ui.kit.Lazy;

import dev.driftline.base.DriftlineException;

import dev.driftline.fleet.scan.Scope;

import java.util.concurrent.atomic.AtomicReference;

import dev.driftline.app.ui.gpu.GpuView;

import dev.driftline.app.ui.dns.DnsView;

import dev.driftline.app.ui.dns.DnsViewModel;

import javafx.geometry.Orientation;

import javafx.scene.control.Separator;

import org.kordamp.ikonli.feather.Feather;

import dev.driftline.app.ui.kit.Icon;

import javafx.scene.layout.HBox;

import dev.driftline.app.ui.state.HostState;

import dev.driftline.app.ui.kit.Controls;

import javafx.scene.control.ComboBox;

import java.util.Objects;

import javafx.beans.property.SimpleObjectProperty;

import javafx.scene.control.ToggleButton;

import org.kordamp.ikonli.Ikon;

import dev.driftline.fleet.usage.HostUsage;

import dev.driftline.app.ui.state.Surveyed;

import javafx.beans.value.ObservableValue;

import dev.driftline.app.ui.state.Threads;

import dev.driftline.app.ui.state.FleetViewModel;

import java.util.function.Supplier;

import org.jspecify.annotations.Nullable;

import javafx.beans.property.ObjectProperty;

import javafx.scene.layout.BorderPane;
import javafx.scene.Node;

/** A bar that chooses the host and the page. Only the page in front is in the scene, and asks for anything. */
public final class HostsView extends BorderPane {
  private final ObjectProperty<@Nullable String> host = new SimpleObjectProperty<>();
  private final ObjectProperty<Supplier<Node>> front = new SimpleObjectProperty<>();

  public HostsView(FleetViewModel fleet, Threads threads) {
    setId("hosts");
    getStylesheets().add(Objects.requireNonNull(HostsView.class.getResource("hosts.css")).toExternalForm());
    ComboBox<@Nullable String> chooser = Controls.withId("host-chooser", new ComboBox<>());
    chooser.setAccessibleText("Host");
    chooser.valueProperty().bindBidirectional(host);
    fleet.hosts().map(all -> all.stream().map(HostState::name).toList()).subscribe(names -> {
      if (!names.equals(chooser.getItems())) {
        String chosen = host.get();
        chooser.getItems().setAll(names);
        host.set(chosen != null && names.contains(chosen) ? chosen : names.stream().findFirst().orElse(null));
      }
    });
    setTop(Controls.styled(new HBox(
        new Icon(Feather.SERVER), chooser,
        tab("Containers", Feather.ACTIVITY, () -> ContainersPage.of(new ContainersViewModel(fleet, host, threads))),
        tab("Ports", Feather.LOG_IN, () -> PortsPage.of(fleet, host, threads)),
        tab("Disk", Feather.HARD_DRIVE, () -> DiskPage.of(fleet, host, threads)),
        new Separator(Orientation.VERTICAL), Controls.label("All hosts", "muted", "group"),
        tab("DNS", Feather.GLOBE, () -> DnsView.of(new DnsViewModel(fleet, threads))),
        tab("GPUs", Feather.CPU, () -> GpuView.of(fleet, threads))), "hosts-bar"));
    centerProperty().bind(front.map(Supplier::get));
  }

  public void choose(String name) {
    host.set(name);
  }

  /** One host's usage, which is asked for again when another is chosen. */
  static Surveyed<HostUsage> surveyOf(FleetViewModel fleet, ObservableValue<@Nullable String> host, boolean withDisk, Threads threads) {
    AtomicReference<String> asked = new AtomicReference<>("");
    Surveyed<HostUsage> survey = new Surveyed<>(fleet, threads, questions -> {
      HostUsage found = questions.usage().of(Scope.onHost(Objects.requireNonNull(asked.get())), withDisk).getFirst();
      if (found.host().error() instanceof String why) {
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
