package dev.driftline.desired.compose.tree;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.tree.EnvFileParser.Assignment;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What interpolation can see. Env files may build on {@code $PWD} and {@code $HOME}, so they are
 * read once for each {@link Place} that asks.
 */
public final class Variables {
  private final Host host;
  private final Function<Place, Map<String, Variable>> reader;
  private final Map<Place, Map<String, Variable>> read = new EnumMap<>(Place.class);

  private Variables(Host host, Function<Place, Map<String, Variable>> reader) {
    this.host = host;
    this.reader = reader;
  }

  public static Variables of(Host host) {
    return new Variables(
        host,
        place -> {
          Map<String, Variable> variables = new HashMap<>();
          host.environment(place).forEach((name, value) -> variables.put(name, Variable.of(value)));
          return variables;
        });
  }

  public Map<String, Variable> at(Place place) {
    return read.computeIfAbsent(place, reader);
  }

  public @Nullable Variable find(String name) {
    return find(Place.ELSEWHERE, name);
  }

  public @Nullable Variable find(Place place, String name) {
    return find(at(place), name);
  }

  private @Nullable Variable find(Map<String, Variable> among, String name) {
    Variable exact = among.get(name);
    String inherited = exact == null ? host.inherited(name) : null;
    return inherited == null ? exact : Variable.of(inherited);
  }

  /** Empty when unset. */
  public String text(String name) {
    Variable variable = find(name);
    return variable == null ? "" : variable.value();
  }

  public Variables with(String name, String value) {
    return new Variables(
        host,
        place -> {
          Map<String, Variable> variables = new HashMap<>(at(place));
          variables.put(name, Variable.of(value));
          return variables;
        });
  }

  /** Adds what env files set. A later file wins over an earlier one, but not over these. */
  public Variables withFiles(List<Path> files, Sources sources) {
    if (files.isEmpty()) {
      return this;
    }
    return new Variables(
        host,
        place -> {
          Map<String, Variable> variables = new HashMap<>(at(place));
          // Each include with an env file copies them all, though not their text.
          sources.budget().spend(0, variables.size(), new Origin(files.getFirst(), 0));
          Map<String, Assignment> assigned = new HashMap<>();
          for (Path file : files) {
            sources.envFile(file, name -> find(variables, name), assigned).read();
          }
          sources.note(assigned);
          assigned.forEach(
              (name, assignment) -> variables.putIfAbsent(name, assignment.variable()));
          return variables;
        });
  }
}
