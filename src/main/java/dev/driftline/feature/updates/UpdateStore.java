package dev.driftline.feature.updates;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.Log;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.desired.workspace.Workspace;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a workspace's results in the state folder, where the window and the commands share them.
 */
public final class UpdateStore {
  private final StateFolder folder;

  /** Null if the results are not written. */
  private final @Nullable String name;

  private UpdateResults results = UpdateResults.NONE;
  private long modified;

  private UpdateStore(StateFolder folder, @Nullable String name) {
    this.folder = folder;
    this.name = name;
  }

  public static UpdateStore of(Workspace workspace, Computer computer) {
    Path file = workspace.file();
    String key =
        file == null
            ? "default"
            : Hashes.sha256(file.toAbsolutePath().normalize().toString()).substring(0, 32);
    return new UpdateStore(StateFolder.of(computer), "updates/" + key + ".json");
  }

  /** For a recorded fleet, which writes nothing. */
  public static UpdateStore inMemory() {
    return new UpdateStore(new StateFolder(Path.of("")), null);
  }

  /** Cheap while the file is unchanged. */
  public synchronized UpdateResults read() {
    if (name != null && modified != lastModified(name)) {
      modified = lastModified(name);
      try {
        results = folder.read(name).map(UpdateResults::parse).orElse(UpdateResults.NONE);
      } catch (DriftlineException e) {
        Log.debug("the kept updates cannot be read: {}", e);
      }
    }
    return results;
  }

  /** {@code untouched} picks the earlier results that the check was not about. */
  public synchronized void add(UpdateResults fresh, Predicate<Update> untouched) {
    List<Update> others = read().updates().stream().filter(untouched).toList();
    Map<String, String> facts = new HashMap<>(fresh.facts());
    if (!others.isEmpty() || fresh.updates().stream().anyMatch(update -> update.error() != null)) {
      facts.putAll(results.facts()); // only a whole check knows which are no longer needed
    }
    Map<StackId, Instant> imageless = new HashMap<>(results.imageless());
    fresh.updates().forEach(update -> imageless.remove(update.stack()));
    imageless.putAll(fresh.imageless());
    results =
        new UpdateResults(
            Stream.concat(others.stream(), fresh.updates().stream()).toList(), imageless, facts);
    if (name != null) {
      try {
        folder.write(name, results.bytes());
        modified = lastModified(name);
      } catch (DriftlineException e) {
        Log.debug("the updates cannot be kept: {}", e); // the answer still holds
      }
    }
  }

  private long lastModified(String file) {
    return folder.path().resolve(file).toFile().lastModified();
  }
}
