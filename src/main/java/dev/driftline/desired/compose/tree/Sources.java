package dev.driftline.desired.compose.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.compose.tree.EnvFileParser.Assignment;
import dev.driftline.desired.source.GitInclude;
import dev.driftline.desired.source.OutsideSource;
import dev.driftline.desired.source.SourceFiles;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The files of one load, each read once, and what the load has to say about them. */
public final class Sources {
  private static final int MAX_DOCUMENTS = 100;
  private static final int COST_OF_A_FILE = 100;

  private final SourceFiles files;
  private final Budget budget = new Budget();
  private final Map<Path, List<YamlNode>> documents = new HashMap<>();
  private final Map<Path, String> texts = new HashMap<>();
  private final Set<Project.Warning> warnings = new LinkedHashSet<>();

  private final Map<List<String>, VariableUse> assignments = new HashMap<>();
  private final Map<Path, Boolean> inOverlay = new HashMap<>();

  public Sources(SourceFiles files) {
    this.files = files;
  }

  public Budget budget() {
    return budget;
  }

  public void warn(Origin origin, String message) {
    warnings.add(new Project.Warning(origin, message));
  }

  public List<Project.Warning> warnings() {
    return List.copyOf(warnings);
  }

  public boolean isFile(Path path) {
    return files.isFile(path);
  }

  /** The file or folder that a git address names. */
  public Path include(GitInclude repository, String role, Origin namedAt) {
    try {
      return files.include(repository).resolve(repository.path()).normalize();
    } catch (DriftlineException e) {
      throw new InputException(namedAt, "the " + role + " cannot be read. " + e.getMessage());
    }
  }

  public boolean isEnvFile(Path path) {
    return files.isFile(path) || files.envFileElsewhere(path).isPresent();
  }

  public Path existingEnvFile(Path file, String role, Origin namedAt) {
    return files.envFileElsewhere(file).isPresent() ? file : existing(file, role, namedAt);
  }

  /** Returns {@code file}, or refuses it at the line that names it. */
  public Path existing(Path file, String role, Origin namedAt) {

    try {
      files.isFile(file);
    } catch (OutsideSource e) {
      throw new InputException(namedAt, "the " + role + " " + e.getMessage());
    }
    if (!files.isFile(file)) {
      String problem = files.isDirectory(file) ? " is a folder, not a file." : " does not exist.";
      throw new InputException(namedAt, "the " + role + " " + file + problem);
    }
    return file;
  }

  /** Makes a generator's output readable, and returns the path that stands for it. */
  public Path add(LoadRequest.Generated generated, int number) {
    // The folder keeps two generators of one name apart; origins show only the file's name.
    Path file =
        Path.of(
            "generated-" + number,
            generated.name().replaceAll("[/\\\\:*?\"<>|\\p{Cntrl}]", "_").strip());
    documents.put(file, YamlReader.read(generated.yaml().getBytes(UTF_8), file));
    return file;
  }

  public List<YamlNode> documents(Path file) {
    Origin whole = new Origin(file, 0);
    budget.spend(COST_OF_A_FILE, 0, whole);
    List<YamlNode> found =
        documents.computeIfAbsent(file, _ -> YamlReader.read(files.read(file), file));
    if (found.size() > MAX_DOCUMENTS) {
      throw new InputException(
          whole, "the file has more than the limit of " + MAX_DOCUMENTS + " documents.");
    }
    return found;
  }

  public EnvFileParser envFile(Path file, Template.Lookup outer, Map<String, Assignment> assigned) {
    String text =
        texts.computeIfAbsent(
            file,
            _ ->
                TextDecoder.decode(
                    files.envFileElsewhere(file).orElseGet(() -> files.read(file)), file));
    return new EnvFileParser(file, text, outer, assigned, budget);
  }

  /** Remembers what env files set, as their values may be secret. */
  public void note(Map<String, Assignment> assigned) {
    assigned.forEach((name, assignment) -> {
      String value = assignment.variable().value();
      assignments.putIfAbsent(
          List.of(name, value),
          VariableUse.secret(List.of(), name, new Secret(value), assignment.origin()));
    });
  }

  public Collection<VariableUse> assignments() {
    return assignments.values();
  }

  public boolean isAssigned(String name, String value) {
    return !assignments.isEmpty() && assignments.containsKey(List.of(name, value));
  }

  public boolean isInOverlay(Path file) {
    return inOverlay.computeIfAbsent(file, _ -> file.isAbsolute() && files.isInOverlay(file));
  }
}
