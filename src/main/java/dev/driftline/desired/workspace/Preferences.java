package dev.driftline.desired.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What the window remembers between runs. None of it is vital, so no method fails: where the file
 * cannot be written, or a newer Driftline wrote it, a change lasts until the program ends.
 */
public final class Preferences {
  private static final String FILE = "preferences.json";
  private static final int VERSION = 1;
  private static final String LAST_WORKSPACE = "workspace.last";

  private final StateFolder folder;
  private final Map<String, String> values = new HashMap<>();

  private Preferences(StateFolder folder) {
    this.folder = folder;
  }

  public static Preferences load(Computer computer) {
    Preferences preferences = new Preferences(StateFolder.of(computer));
    try {
      preferences
          .folder
          .read(FILE)
          .flatMap(Preferences::parse)
          .filter(stored -> !isNewer(stored))
          .ifPresent(stored -> preferences.values.putAll(Json.stringMap(stored.path("values"))));
    } catch (DriftlineException expected) {
      // An unreadable file leaves the defaults.
    }
    return preferences;
  }

  public Optional<Path> lastWorkspace() {
    try {
      return get(LAST_WORKSPACE).map(Path::of).filter(Path::isAbsolute);
    } catch (InvalidPathException damaged) {
      return Optional.empty();
    }
  }

  public void rememberWorkspace(Path file) {
    put(LAST_WORKSPACE, file.toAbsolutePath().normalize().toString());
  }

  public synchronized Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  /** Saves at once. */
  public synchronized void put(String key, String value) {
    values.put(key, value);
    try {
      save(key, value);
    } catch (DriftlineException expected) {
      // The value still holds for this run.
    }
  }

  /** Starts from the file as it is now, since another window may have saved to it. */
  private void save(String key, String value) {
    Optional<byte[]> bytes = folder.read(FILE);
    Optional<ObjectNode> stored = bytes.flatMap(Preferences::parse);
    if (stored.filter(Preferences::isNewer).isPresent()) {
      return;
    }
    if (bytes.isPresent() && stored.isEmpty()) {
      folder.setAside(FILE);
    }
    ObjectNode document = stored.orElseGet(() -> Json.object().put("version", VERSION));
    document.set("values", Json.object(Json.stringMap(document.path("values"))).put(key, value));
    folder.write(FILE, (Json.pretty(document) + "\n").getBytes(UTF_8));
  }

  private static Optional<ObjectNode> parse(byte[] bytes) {
    try {
      return Json.parse(bytes) instanceof ObjectNode document
              && document.path("version").isInt()
              && (isNewer(document)
                  || document.path("values").isObject()
                  || !document.has("values"))
          ? Optional.of(document)
          : Optional.empty();
    } catch (IOException damaged) {
      return Optional.empty();
    }
  }

  private static boolean isNewer(JsonNode stored) {
    return stored.path("version").asInt() > VERSION;
  }
}
