package dev.driftline.mode.compose.reverse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.read.HostReader;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.base.Json;
import dev.driftline.base.Utf8;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.mode.compose.translate.FileReference;
import dev.driftline.mode.compose.translate.InjectedFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads the inline configs and secrets back from a container, into its service and that one's
 * model.
 */
record CopiedFiles(Container container, HostReader reader, ObjectNode model, ObjectNode service) {
  private static final int LONGEST = 256 * 1024;
  private static final int PERMISSION_BITS = 0777;

  static Optional<String> text(LiveFile file) {
    return file instanceof LiveFile.Present present && present.bytes().length() <= LONGEST
        ? Utf8.text(present.bytes().getBytes(StandardCharsets.ISO_8859_1))
        : Optional.empty();
  }

  /** One that the project declares, unless the container lacks it. A secret keeps its source. */
  void addDeclared(String section, JsonNode item, InjectedFile file) {
    LiveFile found = read(file.path());
    if (found instanceof LiveFile.Absent) {
      return;
    }
    ObjectNode use = item.deepCopy();
    service.withArrayProperty(section).add(use);
    if (found instanceof LiveFile.Present present && !section.equals("volumes")) {
      access(use, present);
    }
    if (!file.secret()) {
      text(found)
          .ifPresent(text ->
              model
                  .withObjectProperty(section)
                  .withObjectProperty(use.path("source").asText())
                  .put("content", text));
    }
  }

  /** The others that a container of Driftline's lists. Compose keeps no such list. */
  void addListed() {
    Set<String> taken =
        Stream.concat(
                FileReference.of(service).stream().map(FileReference::target),
                service.path("volumes").valueStream().map(volume -> volume.path("target").asText()))
            .map(PosixPaths::clean)
            .collect(Collectors.toSet());
    container
        .label(DriftlineLabels.COPIED_FILES)
        .lines()
        .map(line -> line.split(":", 2))
        .filter(entry ->
            entry.length == 2 && entry[0].matches("configs|secrets") && !taken.contains(entry[1]))
        .forEach(entry -> {
          if (read(entry[1]) instanceof LiveFile.Present present) {
            text(present)
                .ifPresent(text -> {
                  String key = container.service() + entry[1].replaceAll("[^\\w-]", "-");
                  model
                      .withObjectProperty(entry[0])
                      .putObject(key)
                      .put("name", key)
                      .put("content", text);
                  access(
                      service
                          .withArrayProperty(entry[0])
                          .addObject()
                          .put("source", key)
                          .put("target", entry[1]),
                      present);
                });
          }
        });
  }

  private LiveFile read(String path) {
    FileKey key = new FileKey(container.id(), path);
    return reader.files(Set.of(key)).getOrDefault(key, new LiveFile.Absent());
  }

  /** Asked for an owner, the engine gives the file to the container's user, if it has one. */
  private void access(ObjectNode use, LiveFile.Present file) {
    use.put("mode", "0" + Integer.toOctalString(file.mode() & PERMISSION_BITS));
    if (Json.text(container.config().path("User")).isEmpty()) {
      use.remove(List.of("uid", "gid"));
      if (file.uid() != 0 || file.gid() != 0) {
        use.put("uid", String.valueOf(file.uid())).put("gid", String.valueOf(file.gid()));
      }
    }
  }

  @Override
  public String toString() {
    return container.name();
  }
}
