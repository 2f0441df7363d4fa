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
  private volatile Scope watched = Scope.ALL;
  private volatile Consumer<List<HostScan>> observer = _ -> {};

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
   * what has changed.
   */
  public List<HostScan> forReport(
      Selection selection, boolean afresh, @Nullable Consumer<List<HostScan>> progress) {
    // In a read of fewer stacks, the others would seem to have gone.
    Consumer<List<HostScan>> observe =
        selection.scope().stacks().equals(watched.stacks()) ? observer : _ -> {};
    List<HostScan> scans =
        scan(
            selection,
            false,
            progress == null ? null : observe.andThen(progress),
            (host, reader) ->
                read(selection, host, reader, afresh, true)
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
    watch(Scope.ALL, listener, _ -> {});
  }

  /** {@code observe} gets what each read for a report finds of these stacks. */
  public void watch(Scope scope, WatchListener listener, Consumer<List<HostScan>> observe) {
    if (watch == null) {
      watched = scope;
      observer = observe;
      // A stack that spans hosts is read on all of them.
      List<String> names = new Clusters(new Selection(workspace, scope), scanner.names()).hosts();
      watch = new FleetWatch(workspace, hosts.values(), Set.copyOf(names), listener);
    }
  }

  /** The watched stacks on one host. */
  public Selection watchedOn(String host) {
    return new Selection(workspace, new Scope(watched.stacks(), Set.of(host), Set.of()));
  }

  @Override
  public void close() {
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
