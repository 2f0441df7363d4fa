package dev.driftline.feature.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.base.Shown;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.Provenance;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.drift.secrets.Redaction;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** The provenance of a model that no file spells out. Only its mounted files can be traced. */
public record Recalled(Function<List<String>, Optional<Path>> localPaths) implements Provenance {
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
  public Optional<Path> localPath(List<String> path) {
    return localPaths.apply(path);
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

  /** Visits each place at or under {@code path} that stands for a file on this computer. */
  static void forEach(
      Provenance provenance,
      List<String> path,
      JsonNode node,
      BiConsumer<List<String>, Path> visit) {
    if (!node.asText().contains(Shown.MASK)) {
      provenance.localPath(path).ifPresent(file -> visit.accept(path, file));
    }
    node.forEachEntry(
        (key, value) -> forEach(provenance, Redaction.below(path, key), value, visit));
    for (int i = 0; node.isArray() && i < node.size(); i++) {
      forEach(provenance, Redaction.below(path, String.valueOf(i)), node.get(i), visit);
    }
  }
}
