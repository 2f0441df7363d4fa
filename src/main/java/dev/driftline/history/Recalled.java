package dev.driftline.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.compose.Project;
import dev.driftline.compose.Provenance;
import dev.driftline.compose.VariableUse;
import dev.driftline.model.Json;
import dev.driftline.model.Origin;
import dev.driftline.model.Shown;
import dev.driftline.secrets.Redaction;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The provenance of a model that no file spells out. Only its mounted files can be traced. */
public record Recalled(Function<List<String>, Optional<Path>> deskPaths) implements Provenance {
  @Override
  public Set<Path> files(List<String> path) {
    return Set.of();
  }

  @Override
  public List<VariableUse> variableUses() {
    return List.of();
  }

  @Override
  public List<VariableUse> privateValues() {
    return List.of();
  }

  @Override
  public Optional<Origin> origin(List<String> path) {
    return Optional.empty();
  }

  @Override
  public Optional<Path> deskPath(List<String> path) {
    return deskPaths.apply(path);
  }

  /**
   * For a rewritten model: each path of the host stands for the same file as in {@code project}.
   */
  public static Recalled byHostPath(Project project, JsonNode model) {
    Map<String, Path> files = new HashMap<>();
    forEach(
        project.provenance(),
        List.of(),
        project.model(),
        (path, file) -> files.put(Json.at(project.model(), path).asText(), file));
    return new Recalled(path ->
        !path.isEmpty() && path.getLast().matches("source|file|device")
            ? Optional.ofNullable(files.get(Json.at(model, path).asText()))
            : Optional.empty());
  }

  /** Visits each place at or under {@code path} that stands for a file on the desk. */
  static void forEach(
      Provenance provenance,
      List<String> path,
      JsonNode node,
      BiConsumer<List<String>, Path> visit) {
    if (!node.asText().contains(Shown.MASK)) {
      provenance.deskPath(path).ifPresent(file -> visit.accept(path, file));
    }
    node.forEachEntry(
        (key, value) -> forEach(provenance, Redaction.below(path, key), value, visit));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      forEach(provenance, Redaction.below(path, String.valueOf(i)), node.get(i), visit);
    }
  }
}
