package dev.driftline.fleet.scan;

import dev.driftline.actual.read.Stale;
import dev.driftline.actual.watch.WatchListener;
import dev.driftline.base.Log;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.drift.report.StackReport;
import dev.driftline.fleet.scan.HostMemory.Recall;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Visits the hosts of a selection, all at once, and remembers them while they are watched. */
public final class FleetScanner implements AutoCloseable {
  private final Workspace workspace;
  private final Map<String, Host> hosts;
  private final SourceFiles files;
  private final HostScanner scanner;
  private volatile @Nullable FleetWatch watch;
  private volatile @Nullable ReadObserver observer;

  public FleetScanner(
      Workspace workspace, Map<String, Host> hosts, SourceFiles files, HostScanner scanner) {
    this.workspace = workspace;
    this.hosts = hosts;
    this.files = files;
    this.scanner = scanner;
  }

  public List<HostScan> afresh(Selection selection) {
    return scan(
        selection, false, null, (host, reader) -> read(selection, host, reader, true, false));
  }

  /**
   * {@link HostScan#summarised Summarised}. Unless {@code afresh}, a watched host is asked only for
   * what has changed, and only the watched stacks are judged.
   */
  public List<HostScan> forReport(
      Selection selection, boolean afresh, @Nullable Consumer<List<HostScan>> progress) {
    ReadObserver told = observer;
    Set<String> watched = told == null ? Set.of() : told.scope().stacks();
    Selection wanted =
        afresh || watched.isEmpty()
            ? selection
            : new Selection(workspace, new Scope(watched, selection.scope().hosts(), Set.of()));
    // In a read of fewer stacks, the others would seem to have gone.
    Consumer<List<HostScan>> observe =
        told != null && wanted.scope().stacks().equals(watched) ? told::observe : _ -> {};
    List<HostScan> scans =
        scan(
            wanted,
            false,
            progress == null ? null : observe.andThen(progress),
            (host, reader) ->
                read(wanted, host, reader, afresh, true)
                    .summarised(report -> shared(host, report)));
    observe.accept(scans);
    return scans;
  }

  /** A change never rests on memory. */
  public List<HostScan> forSync(Selection selection, @Nullable Rollback rollback) {
    return scan(
        selection,
        true,
        null,
        (host, reader) -> {
          Optional.ofNullable(watch)
              .ifPresent(watching -> watching.memory(host.name()).forget(Stale.EVERYTHING));
          return reader.scan(
              host,
              selection.stacksOn(host.name()),
              _ -> false,
              true,
              rollback,
              Recall.nothing(host));
        });
  }

  public void watch(WatchListener listener) {
    if (watch != null) {
      return;
    }
    Selection selection = new Selection(workspace, Scope.ALL);
    if (listener instanceof ReadObserver told) {
      selection = new Selection(workspace, told.scope());
      told.started(selection, hosts);
      observer = told;
    }
    // A stack that spans hosts is read on all of them.
    Set<String> followed = Set.copyOf(new Clusters(selection, scanner.names()).hosts());
    watch = new FleetWatch(workspace, hosts.values(), followed, listener);
  }

  @Override
  public void close() {
    Optional.ofNullable(observer).ifPresent(ReadObserver::ended);
    Optional.ofNullable(watch).ifPresent(FleetWatch::close);
  }

  private HostScan read(
      Selection selection, Host host, HostScanner reader, boolean afresh, boolean forReport) {
    FleetWatch watching = watch;
    Recall recall =
        watching == null
            ? Recall.nothing(host)
            : watching.memory(host.name()).recall(afresh, forReport);
    return reader.scan(
        host, selection.stacksOn(host.name()), selection::includes, false, null, recall);
  }

  private StackReport shared(Host host, StackReport report) {
    FleetWatch watching = watch;
    return watching == null ? report : watching.memory(host.name()).shared(report);
  }

  private List<HostScan> scan(
      Selection selection,
      boolean forSync,
      @Nullable Consumer<List<HostScan>> progress,
      BiFunction<Host, HostScanner, HostScan> scan) {
    Clusters clusters = new Clusters(selection, scanner.names());
    List<HostScan> scans =
        ParallelJobs.of(
            clusters.hosts(),
            name -> scan.apply(Objects.requireNonNull(hosts.get(name)), scannerOf(name)),
            soFar -> {
              if (progress != null) {
                progress.accept(clusters.settle(soFar, forSync));
              }
            });
    List<HostScan> settled = clusters.settle(scans, forSync);
    if (Log.isOn()) {
      settled.stream().flatMap(HostScan::reports).forEach(FleetScanner::log);
    }
    return settled;
  }

  /** A finding's message and values stay out of the log. */
  private static void log(StackReport stack) {
    Log.debug("{}: verdict {}, {}", stack.id(), stack.sync(), stack.health());
    stack
        .findings()
        .forEach(found ->
            Log.debug(
                "{}:   {} {}, service {}, field {}, at {}",
                stack.id(),
                found.level(),
                found.kind(),
                found.service(),
                found.field(),
                found.origin()));
  }

  private HostScanner scannerOf(String host) {
    FleetWatch watching = watch;
    return watching == null
        ? scanner
        : scanner.reading(watching.noting(files, host), watching.filesOn(host)::add);
  }
}
