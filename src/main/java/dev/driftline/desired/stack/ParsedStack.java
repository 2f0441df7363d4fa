package dev.driftline.desired.stack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.InputException;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.generate.Shadows;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.resolve.DecryptedValues;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.desired.workspace.StackConfig;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.function.BiFunction;

/**
 * The second stage of a read: the files as one project, with its secrets not yet resolved.
 *
 * @param written as the files spell it
 * @param project with builds that point at a real copy of the commit, and with hidden services
 *     counted as inactive
 * @param included the repositories that its files include or extend
 */
public record ParsedStack(
    HostPaths hostPaths,
    Project written,
    Project project,
    Shadows shadows,
    List<Checkout> included) {
  /** {@code from} is {@code source}'s own files, or those and the host's env files. */
  static ParsedStack of(
      StackFiles source, SourceFiles from, ComposeLoader.Dialect dialect, HostPaths hostPaths) {
    StackConfig config = source.config();
    BiFunction<List<Path>, List<LoadRequest.Generated>, Project> load =
        (plain, generated) -> {
          try {
            return dialect.load(
                new LoadRequest(
                    config.folder(),
                    false,
                    config.project(),
                    plain,
                    generated,
                    config.envFiles() == null ? null : source.envFiles(),
                    config.environment(),
                    config.profiles(),
                    hostPaths,
                    source.discovered()),
                from);
          } catch (InputException e) {
            throw source.output().explain(e);
          }
        };
    Project written =
        DecryptedValues.mark(
            load.apply(source.resolved(config.files()), source.output().documents()),
            source.files());
    Shadows shadows =
        Shadows.of(
            source.output(),
            config.folder(),
            source.tree(),
            written,
            file -> load.apply(List.of(file), List.of()));
    List<Checkout> included =
        new TreeMap<>(source.tree().included())
            .values().stream().map(Checkout.class::cast).toList();
    if (!included.isEmpty()) {
      new IncludedPaths(written).check();
    }
    Project project =
        written.with(
            source.isOnHost()
                ? withoutLabelFiles(written.model())
                : BuildPaths.relocated(source, included, written),
            written.provenance(),
            List.of());
    return new ParsedStack(
        hostPaths, written, project.withInactive(shadows.services()), shadows, included);
  }

  /** Whether an env file that was not found could change the project. */
  public boolean wantsVariables() {
    return written.provenance().variableUses().stream()
            .anyMatch(use -> use.resolution() != VariableUse.Resolution.SET)
        || written
            .services()
            .valueStream()
            .flatMap(service -> service.path("environment").valueStream())
            .anyMatch(JsonNode::isNull)
        || written
            .services()
            .propertyStream()
            .anyMatch(service ->
                written
                    .provenance()
                    .origin(List.of("services", service.getKey(), "env_file", "0", "required"))
                    .isPresent());
  }

  /**
   * Their labels are merged already. Compose, asked for a hash, would open them on this computer.
   */
  private static ObjectNode withoutLabelFiles(ObjectNode model) {
    ObjectNode copy = model.deepCopy();
    copy.path("services")
        .forEach(service -> ((ObjectNode) service).remove(List.of("label_file", "env_file")));
    return copy;
  }
}
