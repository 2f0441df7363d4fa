package dev.driftline.desired.compose.load;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.tree.Budget;
import dev.driftline.desired.compose.tree.Host;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Node.Mapping;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Variables;
import dev.driftline.desired.compose.tree.Where;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Joins a project's files, with what they include and extend, into one tree. */
record Assembly(Path directory, Variables variables, Host host, Sources sources) {
  private static final List<String> IMPORTED =
      List.of("services", "networks", "volumes", "secrets", "configs", "models");

  /** {@code includers} are the files that led here, outermost first. */
  Node join(List<Path> files, List<Path> includers) {
    Extends extension = new Extends(variables, host, sources);
    Node project = Scalar.ABSENT;
    for (Path file : files) {
      List<Path> chain = new ArrayList<>(includers);
      chain.add(file);
      for (Document document : Document.read(file, directory, variables, sources)) {
        Mapping top =
            Mapping.copyOf(
                new Expansion(sources).expand(document.top(), Shape.project(), Where.TOP));
        importAll(top, document.resets(), chain);
        if (top.get("services") instanceof Mapping services) {
          top.with("services", extension.resolve(services, document.resets(), file));
        }
        project = Merge.over(document.resets().clear(project, sources), top, Shape.project());
      }
    }
    return project;
  }

  private void importAll(Mapping top, Resets resets, List<Path> chain) {
    List<Node> includes = top.get("include").items();
    top.entries().remove("include");
    for (Node include : includes) {
      Node included = included(include, chain);
      for (String section : IMPORTED) {
        Shape shape = Shape.project().attribute(section).element();
        // Expansion made this document's sections, so nothing else shares them.
        included
            .get(section)
            .entries()
            .forEach((name, imported) -> {
              Node own = top.open(section);
              own.entries()
                  .put(
                      name,
                      own.has(name)
                          ? Merge.over(
                              resets.under(section).under(name).clear(imported, sources),
                              own.get(name),
                              shape)
                          : imported);
            });
      }
    }
  }

  private Node included(Node include, List<Path> chain) {
    Origin origin = include.trace().origin();
    Budget.checkDepth(chain.size(), "includes", origin);
    List<Path> files = new ArrayList<>();
    for (Node path : include.get("path").items()) {
      Path file = Extends.file(path, "included file", host, sources);
      if (chain.contains(file)) {
        String names =
            chain.stream()
                .map(directory::relativize)
                .map(Path::toString)
                .collect(Collectors.joining(" -> "));
        throw new InputException(
            origin,
            "the includes form a cycle: " + names + " -> " + directory.relativize(file) + ".");
      }
      files.add(file);
    }
    if (files.isEmpty()) {
      throw new InputException(origin, "an include needs a path.");
    }
    Node named = include.get("project_directory");
    Path folder =
        named.text().isEmpty()
            ? Objects.requireNonNull(files.getFirst().getParent())
            : host.localPath(named);
    Variables inner = variables.withFiles(envFiles(include, folder), sources);
    Node project = new Assembly(folder, inner, host, sources).join(files, chain);
    return Inheritance.settle(project, folder, inner);
  }

  private List<Path> envFiles(Node include, Path folder) {
    List<Node> named = include.get("env_file").items();
    if (named.isEmpty()) {
      return Discovery.dotEnv(folder, sources);
    }
    return named.stream()
        .filter(path -> !path.text().equals("/dev/null"))
        .map(path ->
            sources.existingEnvFile(host.localPath(path), "env file", path.trace().origin()))
        .toList();
  }
}
