package dev.driftline.workspace;

import dev.driftline.model.Desk;
import dev.driftline.model.Globs;
import dev.driftline.model.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One entry under {@code sources}.
 *
 * @param discovered the folders that its {@code paths} match
 */
record Source(String name, Path folder, List<String> hosts, List<Path> discovered, Origin origin) {
  private static final List<String> KEYS = List.of("path", "paths", "hosts");
  private static final List<String> RESERVED = List.of("git", "ref");

  static Source read(Setting source, Set<String> declaredHosts, Path base, Desk desk) {
    Section keys = Section.of(source, KEYS, RESERVED);
    String name = "source " + Setting.quoted(source.key());
    Path folder =
        keys.get("path")
            .orElseThrow(() -> source.fault(name + " needs \"path\": its folder."))
            .path(base, desk);
    List<String> hosts = keys.hosts(declaredHosts);
    List<Setting> patterns = keys.items("paths");
    if (!patterns.isEmpty() && hosts.isEmpty()) {
      throw source.fault(name + " has \"paths\", so it needs \"hosts\": where those stacks run.");
    }
    List<Path> discovered =
        patterns.stream().flatMap(pattern -> matches(folder, pattern).stream()).distinct().toList();
    return new Source(source.key(), folder, hosts, discovered, source.origin());
  }

  /** No match is an error: stacks that vanished without a word would hide their drift. */
  private static List<Path> matches(Path root, Setting pattern) {
    String text = pattern.text().replace('\\', '/');
    List<String> parts = List.of(text.split("/", -1));
    if (text.startsWith("/") || text.contains("**") || parts.contains("..")) {
      throw pattern.mustBe("patterns inside the source, with one * for each level, such as edge/*");
    }
    List<Path> found = List.of(root);
    for (String part : parts) {
      if (!part.isEmpty() && !part.equals(".")) {
        found = found.stream().flatMap(folder -> children(folder, part, pattern).stream()).toList();
      }
    }
    if (found.isEmpty()) {
      throw pattern.fault("this pattern matches no folder in " + root + ".");
    }
    return found;
  }

  private static List<Path> children(Path folder, String glob, Setting pattern) {
    try (Stream<Path> children = Files.list(folder)) {
      return children
          .filter(child -> Globs.matches(glob, nameOf(child)))
          .filter(child -> glob.startsWith(".") || !nameOf(child).startsWith("."))
          .filter(Files::isDirectory)
          .sorted()
          .toList();
    } catch (IOException e) {
      throw pattern.fault("cannot list " + folder + ": " + AtomicFiles.reason(e) + ".");
    }
  }

  static String nameOf(Path folder) {
    return Objects.toString(folder.getFileName(), "");
  }
}
