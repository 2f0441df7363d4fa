package dev.driftline.desired.stack;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Log;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.source.HostTree;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Fetches the files that a host's stacks are likely to read, all stacks together, in one round trip
 * for each level of {@code include}. What it misses is read when the loader asks.
 */
public final class HostPrefetch {
  private static final int MOST_ROUNDS = 4;
  private static final int MOST_IN_A_ROUND = 2000;
  private static final Pattern NAMES_FILES = Pattern.compile("(include|file)[\"']?\\s*:");

  private final Set<Path> composeFiles = new LinkedHashSet<>();
  private final Set<Path> others = new LinkedHashSet<>();

  private HostPrefetch() {}

  public static void of(List<StackFiles> stacks, HostTree host) {
    HostPrefetch round = new HostPrefetch();
    for (StackFiles stack : stacks) {
      List<String> named = stack.config().files();
      round.composeFiles.addAll(
          stack.resolved(named.isEmpty() ? ComposeLoader.USUAL_FILES : named));
      round.others.addAll(stack.envFiles());
    }
    for (int count = 0; count < MOST_ROUNDS; count++) {
      host.fetch(
          List.of(),
          Stream.concat(round.composeFiles.stream(), round.others.stream())
              .limit(MOST_IN_A_ROUND)
              .toList());
      HostPrefetch next = new HostPrefetch();
      round.composeFiles.stream()
          .limit(MOST_IN_A_ROUND)
          .forEach(file -> next.addNamedIn(file, host));
      round = next;
    }
  }

  private void addNamedIn(Path file, HostTree host) {
    try {
      byte[] bytes = host.isFile(file) ? host.read(file) : new byte[0];
      if (NAMES_FILES.matcher(TextDecoder.lenient(bytes)).find()) {
        for (YamlNode document : YamlReader.read(bytes, file)) {
          addNamedIn(document, file);
        }
      }
    } catch (DriftlineException | InvalidPathException e) {
      Log.debug("a compose file on the host does not load"); // its stack will say why
    }
  }

  private void addNamedIn(YamlNode document, Path file) {
    for (YamlNode include : under(document, "include").toList()) {
      for (Path included : paths(Stream.of(include), file)) {
        composeFiles.add(included);
        others.add(included.resolveSibling(".env"));
      }
      others.addAll(paths(under(include, "env_file"), file));
    }
    for (YamlNode service : entries(document, "services").toList()) {
      composeFiles.addAll(
          paths(under(service, "extends").flatMap(base -> under(base, "file")), file));
      others.addAll(
          paths(Stream.concat(under(service, "env_file"), under(service, "label_file")), file));
    }
    Stream.of("secrets", "configs")
        .flatMap(section -> entries(document, section))
        .forEach(resource -> others.addAll(paths(under(resource, "file"), file)));
  }

  /** Those that need no variable. Each node is a path, or has some under {@code path}. */
  private static List<Path> paths(Stream<YamlNode> nodes, Path file) {
    return nodes
        .flatMap(node -> Stream.concat(Stream.of(node), under(node, "path")))
        .map(node -> node instanceof YamlNode.Scalar scalar ? scalar.text() : "")
        .filter(text -> text.matches("[^$~]+"))
        .map(text -> file.resolveSibling(text).normalize())
        .toList();
  }

  /** A key's value, or the items of its list. */
  private static Stream<YamlNode> under(YamlNode node, String key) {
    return node instanceof YamlNode.Mapping mapping
        ? mapping.get(key).stream()
            .flatMap(value ->
                value instanceof YamlNode.Sequence list ? list.items().stream() : Stream.of(value))
        : Stream.empty();
  }

  private static Stream<YamlNode> entries(YamlNode node, String key) {
    return under(node, key)
        .flatMap(value ->
            value instanceof YamlNode.Mapping mapping
                ? mapping.entries().values().stream().map(entry -> entry.value())
                : Stream.empty());
  }
}
