package dev.driftline.desired.git;

import dev.driftline.base.Background;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.Log;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;

/**
 * The repositories that one command or one window reads. Each source is fetched once, when first
 * needed.
 */
public final class Repositories {
  /** Names the layout, so that a later one can live beside it. */
  private static final String LAYOUT = "git/v1";

  private final Path stateFolder;
  private final Path folder;
  private final Computer computer;
  private final boolean offline;
  private final Map<GitSource, Future<Checkout>> checkouts = new ConcurrentHashMap<>();
  private final Map<Remote, Mirror> mirrors = new ConcurrentHashMap<>();

  public Repositories(Path stateFolder, Computer computer, boolean offline) {
    this.stateFolder = stateFolder;
    this.folder = stateFolder.resolve(LAYOUT);
    this.computer = computer;
    this.offline = offline;
  }

  /** The same mirrors, fetched with another computer's programs. */
  public Repositories on(Computer other) {
    return new Repositories(stateFolder, other, offline);
  }

  /** Makes the next use of each source fetch again. */
  public void expire() {
    checkouts.values().removeIf(Future::isDone);
  }

  void start(GitSource source) {
    checkouts.computeIfAbsent(source, this::fetch);
  }

  Checkout await(GitSource source) {
    try {
      return checkouts.computeIfAbsent(source, this::fetch).get();
    } catch (ExecutionException e) {
      throw Background.cause(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new DriftlineException("Interrupted while fetching " + source.remote() + ".", e);
    }
  }

  Mirror mirror(Remote remote) {
    return mirrors.computeIfAbsent(
        remote,
        _ ->
            new Mirror(
                folder.resolve("mirrors").resolve(Hashes.sha256(remote.address()).substring(0, 32)),
                remote,
                computer));
  }

  <T> T export(Function<Exports, T> copying) {
    return Exports.in(folder.resolve("checkouts"), copying);
  }

  Computer computer() {
    return computer;
  }

  boolean offline() {
    return offline;
  }

  private Future<Checkout> fetch(GitSource source) {
    return Background.start(
        "fetch " + source.name(),
        () -> Log.timed(() -> Checkout.fetch(source), "source {}: fetch", source.name()));
  }
}
