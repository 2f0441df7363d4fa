package dev.driftline.desired.generate;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceTree;
import dev.driftline.desired.workspace.FluxFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The plain compose files that a {@code .flux.yaml} hides, or that a file of a preferred name
 * outranks.
 *
 * @param services those that only such a file declares
 * @param complete false when a hidden file could not be read, so that it may declare anything
 */
public record Shadows(List<Warning> warnings, Set<String> services, boolean complete) {
  /** {@code service} is null for one about a whole file. */
  public record Warning(Origin origin, @Nullable String service, String message) {}

  public static final Shadows NONE = new Shadows(List.of(), Set.of(), true);

  private static final Pattern USUAL_NAME =
      Pattern.compile("(docker-)?compose(\\.override)?\\.ya?ml");

  /** {@code alone} loads one file with all that it includes. */
  public static Shadows of(
      Generation generation,
      Path folder,
      SourceTree tree,
      Project project,
      Function<Path, Project> alone) {
    FluxFile flux = generation.flux();
    if (flux == null) {
      return outranked(tree, project, alone);
    }
    List<Warning> warnings = new ArrayList<>();
    Set<String> hidden = new TreeSet<>();
    boolean complete = true;
    for (Path file : tree.children(folder)) {
      String name = folder.relativize(file).toString();
      if (!name.matches("[^.].*\\.ya?ml")
          || file.equals(flux.patchFile())
          || project.files().contains(file)
          || tree.filesUnder(file).size() != 1) {
        continue;
      }
      boolean usual = hasUsualName(file);
      boolean fed =
          generation.generators().stream()
              .anyMatch(
                  generator -> List.of(generator.command().split("[^\\w.-]+", -1)).contains(name));
      Optional<Set<String>> declared = declared(file, tree, alone);
      Set<String> only = new TreeSet<>(declared.orElse(Set.of()));
      only.removeAll(names(project));
      // Any other file may be a template, or a generator's values.
      boolean unreadable = declared.isEmpty() && usual && !fed;
      if ((!fed && (usual || !declared.orElse(Set.of()).isEmpty())) || (usual && !only.isEmpty())) {
        complete &= !unreadable;
        hidden.addAll(only);
        warnings.addAll(warnings(file, name, folder.relativize(flux.file()), only, unreadable));
      }
    }
    return new Shadows(warnings, hidden, complete);
  }

  /** The loader has warned of each file of a usual name that it passed over. */
  private static Shadows outranked(
      SourceTree tree, Project project, Function<Path, Project> alone) {
    List<Path> ignored =
        project.warnings().stream()
            .map(warning -> warning.origin().file())
            .filter(file ->
                hasUsualName(file)
                    && !project.files().contains(file)
                    && project.directory().equals(file.getParent()))
            .distinct()
            .toList();
    List<Warning> warnings = new ArrayList<>();
    Set<String> hidden = new TreeSet<>();
    boolean complete = true;
    for (Path file : ignored) {
      Origin origin = new Origin(file, 1);
      Optional<Set<String>> declared = declared(file, tree, alone);
      if (declared.isEmpty()) {
        complete = false;
        warnings.add(
            new Warning(
                origin,
                null,
                origin + ": this ignored file cannot be read, so nothing is pruned."));
      }
      Set<String> only = new TreeSet<>(declared.orElse(Set.of()));
      only.removeAll(names(project));
      hidden.addAll(only);
      only.forEach(service -> warnings.add(onlyIn(origin, service)));
    }
    return new Shadows(warnings, hidden, complete);
  }

  /** Whether Compose would find the file by itself. */
  public static boolean hasUsualName(Path file) {
    return USUAL_NAME.matcher(String.valueOf(file.getFileName())).matches();
  }

  private static List<Warning> warnings(
      Path file, String name, Path flux, Set<String> only, boolean unreadable) {
    Origin origin = new Origin(file, 1);
    String message =
        "%s: this file is not deployed, because the generators of %s hide the plain files of its folder. To include it, add the generator \"cat %s\" there, or list it under the stack's \"files\".%s"
            .formatted(
                origin, flux, name, unreadable ? " It cannot be read, so nothing is pruned." : "");
    return Stream.concat(
            Stream.of(new Warning(origin, null, message)),
            only.stream().map(service -> onlyIn(origin, service)))
        .toList();
  }

  private static Warning onlyIn(Origin file, String service) {
    String message =
        "%s: only this hidden file declares %s, so it is neither synced nor pruned."
            .formatted(file, service);
    return new Warning(file, service, message);
  }

  /** Its keys are enough, so a missing variable is no obstacle. Empty if it cannot be read. */
  private static Optional<Set<String>> declared(
      Path file, SourceTree tree, Function<Path, Project> alone) {
    Set<String> services = new HashSet<>();
    try {
      for (YamlNode document : YamlReader.read(tree.read(file), file)) {
        if (document instanceof YamlNode.Mapping top) {
          if (top.get("services").orElse(null) instanceof YamlNode.Mapping own) {
            services.addAll(own.entries().keySet());
          }
          top.get("include").ifPresent(_ -> services.addAll(names(alone.apply(file))));
        }
      }
      return Optional.of(services);
    } catch (DriftlineException e) {
      return Optional.empty();
    }
  }

  private static Set<String> names(Project project) {
    Set<String> names = new HashSet<>(project.inactiveServices());
    project.services().fieldNames().forEachRemaining(names::add);
    return names;
  }
}
