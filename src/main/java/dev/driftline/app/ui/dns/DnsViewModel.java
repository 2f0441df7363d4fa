package dev.driftline.app.ui.dns;

import dev.driftline.app.ui.state.FleetViewModel;
import dev.driftline.app.ui.state.Surveyed;
import dev.driftline.app.ui.state.Threads;
import dev.driftline.drift.survey.DnsReport;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import dev.driftline.fleet.Fleet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** The fleet's names, the filters on them, and the latest probe. */
public final class DnsViewModel {
  /** How far a probe has come. */
  sealed interface Probing {
    record Idle() implements Probing {}

    record Running(NetworkNames.Client from) implements Probing {}

    record Done(NetworkNames.Client from, List<ProbeResult> results) implements Probing {}

    record Failed(String why) implements Probing {}
  }

  final Surveyed<DnsReport> names;
  final StringProperty search = new SimpleStringProperty("");
  final BooleanProperty problemsOnly = new SimpleBooleanProperty();
  final ObjectProperty<@Nullable NameItem> selected = new SimpleObjectProperty<>();
  final ObjectProperty<Probing> probing = new SimpleObjectProperty<>(new Probing.Idle());
  private final FleetViewModel fleet;
  private final Threads threads;

  public DnsViewModel(FleetViewModel fleet, Threads threads) {
    this.fleet = fleet;
    this.threads = threads;
    this.names = new Surveyed<>(fleet, threads, survey -> survey.names(Set.of()));
    selected.map(NameItem::key).subscribe(key -> probing.set(new Probing.Idle()));
  }

  static boolean isProblem(NameRow name) {
    return name.state() == NameRow.State.UNANSWERED || name.state() == NameRow.State.CONTESTED;
  }

  Optional<DnsReport> report() {
    return Optional.ofNullable(names.state().getValue().answer());
  }

  Stream<NameRow> all() {
    return report().stream()
        .flatMap(report -> report.networks().stream())
        .flatMap(network -> network.names().stream());
  }

  List<NetworkNames> filtered() {
    String text = search.get().strip().toLowerCase(Locale.ROOT);
    return report().stream()
        .flatMap(report -> report.networks().stream())
        .map(network ->
            network.withNames(
                network.names().stream()
                    .filter(name ->
                        (!problemsOnly.get() || isProblem(name))
                            && words(network, name)
                                .anyMatch(word -> word.toLowerCase(Locale.ROOT).contains(text)))
                    .toList()))
        .filter(network -> !network.names().isEmpty())
        .toList();
  }

  boolean canProbe() {
    return !fleet.isRecorded();
  }

  /** A blank name probes all that the container should see. */
  void probe(NetworkNames.Client from, String name) {
    Fleet current = fleet.fleet().getValue();
    if (current != null) {
      Probing running = new Probing.Running(from);
      probing.set(running);
      Consumer<Probing> finish =
          outcome -> probing.set(running.equals(probing.get()) ? outcome : probing.get());
      threads.run(
          () -> current.survey().probe(from, name.isBlank() ? List.of() : List.of(name.strip())),
          results -> finish.accept(new Probing.Done(from, results)),
          failure -> finish.accept(new Probing.Failed(failure.getMessage())));
    }
  }

  private static Stream<String> words(NetworkNames network, NameRow name) {
    return Stream.of(
            List.of(name.name(), Objects.toString(name.qualified(), network.name())),
            network.hosts(),
            name.promisedTo(),
            name.holders().stream()
                .flatMap(
                    holder -> Stream.concat(Stream.of(holder.name()), holder.addresses().stream()))
                .toList())
        .flatMap(List::stream);
  }
}
