package dev.driftline.fleet.scan;

import dev.driftline.actual.read.Stale;
import dev.driftline.actual.watch.Debouncer;
import dev.driftline.actual.watch.EngineEvents;
import dev.driftline.actual.watch.FileWatch;
import dev.driftline.actual.watch.HostFileWatch;
import dev.driftline.actual.watch.TaskWatch;
import dev.driftline.actual.watch.WatchListener;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.workspace.Workspace;
import dev.driftline.mode.Modes;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Follows a fleet's engines, and the files that each host's stacks were loaded from. */
final class FleetWatch implements WatchListener, AutoCloseable {
  private final WatchListener listener;
  private final List<Set<String>> clusters;
  private final Debouncer debouncer;
  private final FileWatch files;
  private final Map<String, HostMemory> memories = new ConcurrentHashMap<>();
  private final Map<String, HostFileWatch> hostFiles = new ConcurrentHashMap<>();
  private final List<Thread> dependants = new ArrayList<>();

  /** Only the {@code followed} hosts are contacted. */
  FleetWatch(
      Workspace workspace, Collection<Host> hosts, Set<String> followed, WatchListener listener) {
    this.listener = listener;
    clusters = Clusters.of(workspace);
    debouncer = new Debouncer(listener::changed);
    files = FileWatch.start(this::sourceChanged);
    for (Host host : hosts) {
      if (host instanceof Host.Live live) {
        HostMemory memory = new HostMemory(live);
        memories.put(live.name(), memory);
        HostFileWatch filesThere = watchFilesOn(live);
        if (!followed.contains(live.name())) {
          continue;
        }
        dependants.add(Thread.ofVirtual().name("host files").start(filesThere));
        // A manager raises no event for a task on another node.
        boolean swarm =
            workspace.stacks().stream()
                .anyMatch(stack ->
                    Modes.of(stack).schedulesTasks() && stack.id().host().equals(live.name()));
        EngineEvents events =
            new EngineEvents(live.name(), live.engine(), swarm, memory::forget, this);
        dependants.add(Thread.ofVirtual().name("events").start(events));
        if (swarm) {
          TaskWatch tasks =
              new TaskWatch(
                  live.engine(), events::isFollowing, () -> changed(live.name(), Stale.Part.SWARM));
          dependants.add(Thread.ofVirtual().name("tasks").start(tasks));
        }
      }
    }
  }

  HostMemory memory(String host) {
    return Objects.requireNonNull(memories.get(host));
  }

  HostFileWatch filesOn(String host) {
    return Objects.requireNonNull(hostFiles.get(host));
  }

  private HostFileWatch watchFilesOn(Host.Live host) {
    return hostFiles.computeIfAbsent(
        host.name(), name -> new HostFileWatch(host.stackFiles(), () -> sourceChanged(name)));
  }

  private void sourceChanged(String host) {
    changed(host, Stale.Part.SOURCES);
  }

  private void changed(String host, Stale.Part part) {
    memory(host).forget(Stale.of(part));
    changed(host);
  }

  /** The same files, each watched from when a host's stacks first ask for it. */
  SourceFiles noting(SourceFiles disk, String host) {
    return new SourceFiles() {
      @Override
      public byte[] read(Path file) {
        files.add(file, host);
        return disk.read(file);
      }

      @Override
      public boolean isFile(Path path) {
        files.add(path, host);
        return disk.isFile(path);
      }

      @Override
      public boolean isDirectory(Path path) {
        boolean present = disk.isDirectory(path);
        if (!present) {
          files.add(path, host);
        }
        return present;
      }
    };
  }

  /** In an Uncloud cluster, one machine's containers decide the others' verdicts too. */
  @Override
  public void changed(String host) {
    clusters.stream()
        .filter(cluster -> cluster.contains(host))
        .findFirst()
        .orElse(Set.of(host))
        .forEach(debouncer::touch);
  }

  @Override
  public void following(String host) {
    listener.following(host);
  }

  @Override
  public void lost(String host, @Nullable Instant lastHeard) {
    listener.lost(host, lastHeard);
  }

  @Override
  public void close() {
    dependants.forEach(Thread::interrupt);
    files.close();
  }
}
