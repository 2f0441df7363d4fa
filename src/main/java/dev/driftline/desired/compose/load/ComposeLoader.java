package dev.driftline.desired.compose.load;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.SecretProvider;
import dev.driftline.desired.compose.schema.Shape;
import dev.driftline.desired.compose.tree.Host;
import dev.driftline.desired.compose.tree.Node;
import dev.driftline.desired.compose.tree.Place;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Use;
import dev.driftline.desired.compose.tree.Variables;
import dev.driftline.desired.compose.tree.Where;
import dev.driftline.desired.source.SourceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the stages that turn compose files into a project. */
public final class ComposeLoader {
  /** The names under which Compose finds a project's main file. */
  public static final List<String> DEFAULT_FILES = Discovery.MAIN_NAMES;

  /** Those, and the names under which it finds an override. */
  public static final List<String> USUAL_FILES =
      Stream.concat(DEFAULT_FILES.stream(), Discovery.OVERRIDE_NAMES.stream()).toList();

  /** {@link #load} or {@link #loadStack}. */
  public interface Dialect {
    Project load(LoadRequest request, SourceFiles files);
  }

  private ComposeLoader() {}

  /**
   * Throws an {@link InputException}, with file and line, at the first fault. A fault that lies in
   * no file, such as a missing one, is a plain {@link DriftlineException}.
   */
  public static Project load(LoadRequest request, SourceFiles files) {
    return load(request, new Sources(files), false);
  }

  /** Loads as {@code docker stack deploy} would: no {@code .env}, and only the keys of a swarm. */
  public static Project loadStack(LoadRequest request, SourceFiles files) {
    Sources sources = new Sources(files);
    return load(StackDialect.withoutDotEnv(request, sources), sources, true);
  }

  private static Project load(LoadRequest request, Sources sources, boolean stack) {
    Host host = new Host(request);
    Discovery found = Discovery.of(request, host, sources);
    List<Path> inputs = new ArrayList<>(found.files());
    for (LoadRequest.Generated generated : request.generated()) {
      inputs.add(sources.add(generated, inputs.size()));
    }
    String name = ProjectName.of(request, found, inputs, sources);
    Variables variables = found.variables().with(ProjectName.VARIABLE, name);

    StackDialect dialect = new StackDialect(host, sources);
    if (stack) {
      inputs.forEach(file ->
          Document.read(file, found.directory(), variables, sources)
              .forEach(dialect::refuseAssembly));
    }
    Node merged = new Assembly(found.directory(), variables, host, sources).join(inputs, List.of());
    if (Set.of("version").containsAll(merged.entries().keySet())) {
      throw new InputException(new Origin(inputs.getFirst(), 0), "the compose file is empty.");
    }
    Node project =
        Typing.apply(
            Inheritance.settle(merged, found.directory(), variables), Shape.project(), Where.TOP);
    if (stack) {
      dialect.apply(project);
    }
    Declarations.check(project);
    Defaults.apply(project, name);
    Map<String, Node> inactive = Selection.dropInactiveServices(project, request, variables);
    Consistency.check(project, inactive);
    Map<String, SecretProvider> providers = SecretProviders.of(project);
    Set<String> unused = Selection.dropUnusedResources(project);
    new PathResolution(host, found.directory()).apply(project);
    project
        .get("services")
        .entries()
        .values()
        .forEach(new ServiceFiles(variables, host, sources)::apply);

    return new Project(
        name,
        found.directory(),
        found.files(),
        found.namedEnvFiles(),
        ModelWriter.write(project),
        Set.copyOf(inactive.keySet()),
        unused,
        visibleVariables(project, variables),
        new TreeProvenance(project, sources),
        sources.warnings(),
        providers,
        List.of());
  }

  /** Includes what a secret or a config reads from the env file of an included project. */
  private static Map<String, String> visibleVariables(Node project, Variables variables) {
    Map<String, String> visible = new HashMap<>();
    variables.at(Place.ELSEWHERE).forEach((name, variable) -> visible.put(name, variable.value()));
    for (String section : List.of("secrets", "configs")) {
      for (Node resource : project.get(section).entries().values()) {
        Node name = resource.get("environment");
        for (Use use : name.trace().uses()) {
          if (use.variable().equals(name.text())
              && !use.value().equals(visible.computeIfAbsent(use.variable(), _ -> use.value()))) {
            throw new InputException(
                use.origin(),
                "two included projects give "
                    + use.variable()
                    + " different values, and a secret or config reads it in each. Rename one.");
          }
        }
      }
    }
    return Map.copyOf(visible);
  }
}
