package dev.driftline.fleet;

import dev.driftline.engine.Stale;
import dev.driftline.fleet.HostMemory.Recall;
import dev.driftline.report.StackReport;
import dev.driftline.source.SourceFiles;
import dev.driftline.watch.WatchListener;
import dev.driftline.workspace.Workspace;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Visits the hosts of a selection, all at once, and remembers them while they are watched. */
final class Visits implements AutoCloseable {
  private final Workspace workspace;
  private final Map<String, Host> hosts;
  private final SourceFiles files;
  private final Visitor visitor;
  private volatile @Nullable FleetWatch watch;

  Visits(Workspace workspace, Map<String, Host> hosts, SourceFiles files, Visitor visitor) {
    this.workspace = workspace;
    this.hosts = hosts;
    this.files = files;
    this.visitor = visitor;
  }

  List<Visit> afresh(Selection selection) {
    return visit(selection, false, null, (host, reader) -> read(selection, host, reader, true));
  }

  /**
   * {@link Visit#summarised Summarised}. Unless {@code afresh}, a watched host is asked only for
   * what has changed.
   */
  List<Visit> forReport(
      Selection selection, boolean afresh, @Nullable Consumer<List<Visit>> progress) {
    return visit(
        selection,
        false,
        progress,
        (host, reader) ->
            read(selection, host, reader, afresh).summarised(report -> shared(host, report)));
  }

  /** A change never rests on memory. */
  List<Visit> forSync(Selection selection, @Nullable Rollback rollback) {
    return visit(
        selection,
        true,
        null,
        (host, reader) -> {
          Optional.ofNullable(watch)
              .ifPresent(watching -> watching.memory(host.name()).forget(Stale.EVERYTHING));
          return reader.visit(
              host, selection.stacksOn(host.name()), true, rollback, Recall.nothing(host));
        });
  }

  void watch(WatchListener listener) {
    if (watch == null) {
      watch = new FleetWatch(workspace, hosts.values(), listener);
    }
  }

  @Override
  public void close() {
    Optional.ofNullable(watch).ifPresent(FleetWatch::close);
  }

  private Visit read(Selection selection, Host host, Visitor reader, boolean afresh) {
    FleetWatch watching = watch;
    Recall recall =
        watching == null ? Recall.nothing(host) : watching.memory(host.name()).recall(afresh);
    return reader.visit(host, selection.stacksOn(host.name()), false, null, recall);
  }

  private StackReport shared(Host host, StackReport report) {
    FleetWatch watching = watch;
    return watching == null ? report : watching.memory(host.name()).shared(report);
  }

  private List<Visit> visit(
      Selection selection,
      boolean forSync,
      @Nullable Consumer<List<Visit>> progress,
      BiFunction<Host, Visitor, Visit> visit) {
    Clusters clusters = new Clusters(selection, visitor.names());
    List<Visit> visits =
        Round.of(
            clusters.hosts(),
            name -> visit.apply(Objects.requireNonNull(hosts.get(name)), visitorOf(name)),
            soFar -> {
              if (progress != null) {
                progress.accept(clusters.settle(soFar, forSync));
              }
            });
    return clusters.settle(visits, forSync);
  }

  private Visitor visitorOf(String host) {
    FleetWatch watching = watch;
    return watching == null ? visitor : visitor.reading(watching.noting(files, host));
  }
}
