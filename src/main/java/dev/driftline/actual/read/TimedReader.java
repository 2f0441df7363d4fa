package dev.driftline.actual.read;

import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.state.BindMount;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.HostDisk;
import dev.driftline.actual.state.HostFile;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Background;
import dev.driftline.base.Faults;
import dev.driftline.base.Log;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/**
 * Logs the reads of one scan and gives them a shared time limit, so a host cannot be slow call
 * after call.
 */
public final class TimedReader implements HostReader {
  private static final Duration LIMIT = Duration.ofSeconds(45);

  private final String host;
  private final HostReader reader;

  private long spentNanos;

  public TimedReader(String host, HostReader reader) {
    this.host = host;
    this.reader = reader;
  }

  @Override
  public Inventory inventory() {
    Inventory read = timed(reader::inventory, "{}: read the inventory", host);
    Log.debug(
        "{}: API {}, {} containers, {} networks, {} volumes, {} swarm services",
        host,
        read.apiVersion(),
        read.containers().size(),
        read.networks().size(),
        read.volumes().size(),
        read.swarm().services().size());
    return read;
  }

  @Override
  public Map<String, Image> images(Set<String> referencesOrIds) {
    return referencesOrIds.isEmpty()
        ? Map.of()
        : timed(
            () -> reader.images(referencesOrIds),
            "{}: read {} images",
            host,
            referencesOrIds.size());
  }

  @Override
  public Map<FileKey, LiveFile> files(Set<FileKey> keys) {
    return keys.isEmpty()
        ? Map.of()
        : timed(() -> reader.files(keys), "{}: read {} files in containers", host, keys.size());
  }

  @Override
  public Map<String, HostFile> hostFiles(Set<String> paths) {
    return timed(() -> reader.hostFiles(paths), "{}: read {} of its own files", host, paths.size());
  }

  @Override
  public HostDisk disk(Collection<Container> containers, Set<String> paths) {
    return paths.isEmpty()
            && containers.stream().allMatch(container -> BindMount.of(container).isEmpty())
        ? HostDisk.UNREAD
        : timed(
            () -> reader.disk(containers, paths),
            "{}: looked at {} paths and the mounts of {} containers",
            host,
            paths.size(),
            containers.size());
  }

  private <T> T timed(Supplier<T> read, String template, Object... values) {
    long start = System.nanoTime();
    Future<T> task = Background.start("host read", () -> Log.timed(read, template, values));
    try {
      return task.get(LIMIT.toNanos() - spentNanos, TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new EngineException(
          "The host did not finish answering within " + LIMIT.toSeconds() + " s.", e);
    } catch (ExecutionException e) {
      throw new EngineException(Faults.describe(Objects.requireNonNullElse(e.getCause(), e)), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new EngineException("The read was interrupted.", e);
    } finally {
      task.cancel(true);
      spentNanos += System.nanoTime() - start;
    }
  }
}
