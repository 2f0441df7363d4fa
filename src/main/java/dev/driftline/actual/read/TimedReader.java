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
import dev.driftline.base.Faults;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Gives all reads of one visit a shared time limit, so a host cannot be slow call after call. */
public final class TimedReader implements HostReader {
  public static final Duration LIMIT = Duration.ofSeconds(45);

  private final HostReader reader;
  private final Duration limit;
  private long spentNanos;

  public TimedReader(HostReader reader, Duration limit) {
    this.reader = reader;
    this.limit = limit;
  }

  @Override
  public Inventory inventory() {
    return timed(reader::inventory);
  }

  @Override
  public Map<String, Image> images(Set<String> referencesOrIds) {
    return referencesOrIds.isEmpty() ? Map.of() : timed(() -> reader.images(referencesOrIds));
  }

  @Override
  public Map<FileKey, LiveFile> files(Set<FileKey> keys) {
    return keys.isEmpty() ? Map.of() : timed(() -> reader.files(keys));
  }

  @Override
  public Map<String, HostFile> hostFiles(Set<String> paths) {
    return timed(() -> reader.hostFiles(paths));
  }

  @Override
  public HostDisk disk(Collection<Container> containers, Set<String> paths) {
    return paths.isEmpty()
            && containers.stream().allMatch(container -> BindMount.of(container).isEmpty())
        ? HostDisk.UNREAD
        : timed(() -> reader.disk(containers, paths));
  }

  private <T> T timed(Callable<T> read) {
    FutureTask<T> task = new FutureTask<>(read);
    long start = System.nanoTime();
    Thread.ofPlatform().daemon().name("host read").start(task);
    try {
      return task.get(limit.toNanos() - spentNanos, TimeUnit.NANOSECONDS);
    } catch (TimeoutException e) {
      throw new EngineException(
          "The host did not finish answering within " + limit.toSeconds() + " s.", e);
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
