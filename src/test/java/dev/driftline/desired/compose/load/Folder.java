package dev.driftline.desired.compose.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A project's files in memory, at {@code /computer/shop}. */
final class Folder implements SourceFiles {
  static final Path ROOT = Path.of("/local/shop");

  private final Map<Path, byte[]> files = new HashMap<>();
  private final Map<String, String> environment = new HashMap<>();
  private final List<LoadRequest.Generated> generated = new ArrayList<>();
  private HostPaths hostPaths = new HostPaths.Local(Path.of("/home/op"));
  private List<String> profiles = List.of();

  static Folder of(String composeFile) {
    return new Folder().file("compose.yaml", composeFile);
  }

  /** One service, web, with these attributes in flow style on line 2. */
  static Folder web(String attributes) {
    return of("services:\n  web: {image: nginx, " + attributes + "}\n");
  }

  Folder override(String attributes) {
    return file("compose.override.yaml", "services:\n  web: {" + attributes + "}\n");
  }

  Folder file(String name, String text) {
    return file(name, text.getBytes(UTF_8));
  }

  Folder file(String name, byte[] bytes) {
    files.put(ROOT.resolve(name), bytes);
    return this;
  }

  Folder variable(String name, String value) {
    environment.put(name, value);
    return this;
  }

  Folder generated(String name, String yaml) {
    generated.add(new LoadRequest.Generated(name, yaml));
    return this;
  }

  Folder remote(String workingDir, String home) {
    hostPaths = new HostPaths.Elsewhere(workingDir, home);
    return this;
  }

  Folder profiles(String... names) {
    profiles = List.of(names);
    return this;
  }

  Project load() {
    return ComposeLoader.load(
        new LoadRequest(
            ROOT, false, null, List.of(), generated, null, environment, profiles, hostPaths),
        this);
  }

  /**
   * What the model holds under web at a JSON pointer, with ' for " so that tables stay readable.
   */
  String webAt(String pointer) {
    return Json.compact(load().service("web").at(pointer)).replace('"', '\'');
  }

  @Override
  public byte[] read(Path file) {
    if (!isFile(file)) {
      throw new DriftlineException(file + " does not exist.");
    }
    return files.get(file);
  }

  @Override
  public boolean isFile(Path path) {
    return files.containsKey(path);
  }

  @Override
  public boolean isDirectory(Path path) {
    return !isFile(path) && files.keySet().stream().anyMatch(file -> file.startsWith(path));
  }
}
