package dev.driftline.app.ui.hosts;

import atlantafx.base.controls.CustomTextField;
import atlantafx.base.controls.Spacer;
import dev.driftline.app.ui.kit.Badge;
import dev.driftline.app.ui.kit.Controls;
import dev.driftline.app.ui.kit.EmptyState;
import dev.driftline.app.ui.kit.Icon;
import dev.driftline.app.ui.kit.Look;
import dev.driftline.app.ui.kit.SurveyPage;
import dev.driftline.app.ui.kit.Tone;
import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Surveyed;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.base.Amounts;
import dev.driftline.drift.report.HostReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.usage.OpenPort;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.usage.HostUsage;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The ports that one host has published. A search looks at every host. */
final class PortsPage {
  private PortsPage() {}

  static Node of(FleetViewModel fleet, ObservableValue<@Nullable String> host, Threads threads) {
    Surveyed<HostUsage> chosen = HostsView.surveyOf(fleet, host, false, threads);
    Surveyed<List<HostUsage>> all =
        new Surveyed<>(fleet, threads, survey -> survey.usage().of(Scope.ALL, false));
    CustomTextField search = Controls.withId("find-port", new CustomTextField());
    search.setPromptText("Find a port on any host");
    search.setAccessibleText(search.getPromptText());
    search.setLeft(new Icon(Feather.SEARCH));
    Controls.onKey(search, KeyCode.ESCAPE, search::clear);
    Label summary = Controls.label("", "muted");
    UsageTable<OpenPort> ofHost = table();
    UsageTable<OpenPort> found = table();
    ofHost.setPlaceholder(
        new EmptyState(
            new Look(Feather.LOG_IN, "No published ports", Tone.NEUTRAL),
            "No container of this host publishes one."));
    found.setPlaceholder(
        new EmptyState(
            new Look(Feather.SEARCH, "No port matches", Tone.NEUTRAL),
            "The host's own programs, and containers on its network, may still listen on it."));
    Node hostPage = SurveyPage.of(chosen, ofHost);
    Node searchPage = SurveyPage.of(all, found);
    BorderPane page =
        new BorderPane(
            null,
            Controls.styled(new HBox(summary, new Spacer(), search), "filter-bar"),
            null,
            null,
            null);
    Runnable update =
        () -> {
          boolean searching = !search.getText().isBlank();
          List<HostUsage> hosts =
              searching
                  ? Objects.requireNonNullElse(all.state().getValue().answer(), List.of())
                  : Stream.ofNullable(chosen.state().getValue().answer()).toList();
          List<OpenPort> ports =
              hosts.stream()
                  .flatMap(each -> each.ports().stream())
                  .filter(port -> port.matches(search.getText()))
                  .toList();
          (searching ? found : ofHost).show(ports);
          Controls.explained(summary, summary(hosts, ports)).setText(summary(hosts, ports));
        };
    Stream.of(search.textProperty(), chosen.state(), all.state())
        .forEach(source -> source.subscribe(_ -> update.run()));
    search.textProperty().subscribe(text -> page.setCenter(text.isBlank() ? hostPage : searchPage));
    return page;
  }

  private static String summary(List<HostUsage> hosts, List<OpenPort> ports) {
    List<String> unread =
        hosts.stream()
            .map(HostUsage::host)
            .filter(host -> !host.reachable())
            .map(HostReport::name)
            .toList();
    List<String> unlisted = hosts.stream().flatMap(host -> host.onHostNetwork().stream()).toList();
    return hosts.isEmpty()
        ? ""
        : Amounts.count(ports.size(), "port")
            + ", "
            + ports.stream().filter(OpenPort::onEveryInterface).count()
            + " open to every interface."
            + (unread.isEmpty() ? "" : " Not read: " + String.join(", ", unread) + ".")
            + (unlisted.isEmpty()
                ? ""
                : " On the host's network, so not listed: " + String.join(", ", unlisted) + ".");
  }

  private static UsageTable<OpenPort> table() {
    UsageTable<OpenPort> table = new UsageTable<>("ports", "Published ports", 32);
    Function<OpenPort, String> owner =
        port -> port.owner().stack().name() + " / " + port.owner().service();
    Function<OpenPort, String> address = port -> String.join(", ", port.addresses());
    Function<OpenPort, String> target =
        port ->
            (port.owner().container().isEmpty() ? "routing mesh" : port.owner().container())
                + ":"
                + port.target();
    table.text(
        "Port",
        100,
        port -> port.port() + "/" + port.protocol(),
        Comparator.comparingInt(OpenPort::port));
    table.text("Host", 90, OpenPort::host, Comparator.comparing(OpenPort::host));
    table.text("Address", 120, address, Comparator.comparing(address));
    table.column(
        "Open to",
        150,
        Comparator.comparing(port -> reach(port).word()),
        Badge::new,
        (badge, port) -> badge.show(reach(port)));
    table.text("Owner", 180, owner, Comparator.comparing(owner));
    table.text("Leads to", 210, target, Comparator.comparing(target));
    table.column(
        "In the files",
        125,
        Comparator.comparing(OpenPort::declaration),
        Badge::new,
        (badge, port) -> badge.show(declaration(port)));
    return table;
  }

  private static Look reach(OpenPort port) {
    if (port.onEveryInterface()) {
      return new Look(Feather.GLOBE, "Every interface", Tone.WARNING);
    }
    return port.onLoopbackOnly()
        ? new Look(Feather.LOCK, "This host only", Tone.NEUTRAL)
        : new Look(Feather.SHARE_2, "That address", Tone.NEUTRAL);
  }

  private static Look declaration(OpenPort port) {
    String word = port.declaration().label();
    return switch (port.declaration()) {
      case DECLARED -> new Look(Feather.CHECK_CIRCLE, word, Tone.SUCCESS);
      case UNDECLARED -> new Look(Feather.SHUFFLE, word, Tone.WARNING);
      case UNMANAGED -> Look.of(SyncState.UNMANAGED);
      case UNKNOWN -> Look.of(SyncState.UNKNOWN);
    };
  }
}
