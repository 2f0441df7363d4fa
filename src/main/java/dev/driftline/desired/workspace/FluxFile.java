package dev.driftline.desired.workspace;

import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.base.yaml.YamlReader;
import dev.driftline.desired.source.SourceFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Flux v1 {@code .flux.yaml} whose generators take the place of a folder's plain files.
 *
 * @param patchFile merged last, if it exists
 */
public record FluxFile(Path file, List<Generator> generators, @Nullable Path patchFile) {
  private static final String NAME = ".flux.yaml";
  private static final List<String> KINDS =
      List.of("commandUpdated", "patchUpdated", "scanForFiles");

  /**
   * The nearest one from {@code folder} up to {@code root}. Empty if that one says {@code
   * scanForFiles}.
   */
  public static Optional<FluxFile> find(Path folder, Path root, SourceFiles files) {
    for (Path at = folder;
        at != null && (at.startsWith(root) || at.equals(folder));
        at = at.getParent()) {
      if (files.isFile(at.resolve(NAME))) {
        return read(at.resolve(NAME), folder, files);
      }
    }
    return Optional.empty();
  }

  private static Optional<FluxFile> read(Path file, Path folder, SourceFiles files) {
    Origin whole = new Origin(file, 1);
    List<YamlNode> documents = YamlReader.read(files.read(file), file);
    List<Setting> top =
        documents.isEmpty() ? List.of() : new Setting(NAME, whole, documents.getFirst()).entries();
    if (top.stream().noneMatch(key -> key.key().equals("version") && key.text().equals("1"))) {
      throw new InputException(whole, "this file needs \"version: 1\".");
    }
    List<Setting> kinds = top.stream().filter(key -> KINDS.contains(key.key())).toList();
    if (kinds.size() != 1) {
      throw new InputException(
          kinds.isEmpty() ? whole : kinds.getLast().origin(),
          "this file needs exactly one of " + String.join(", ", KINDS) + ".");
    }
    Setting kind = kinds.getFirst();
    if (kind.key().equals("scanForFiles")) {
      Section.of(kind, List.of());
      return Optional.empty();
    }
    boolean patched = kind.key().equals("patchUpdated");
    Section keys = Section.of(kind, List.of("generators", patched ? "patchFile" : "updaters"));
    List<Generator> generators = keys.items("generators").stream().map(Generator::read).toList();
    if (generators.isEmpty() || (patched && keys.get("patchFile").isEmpty())) {
      throw kind.fault(
          Setting.quoted(kind.key())
              + " needs \"generators\""
              + (patched ? " and \"patchFile\"." : "."));
    }
    return Optional.of(
        new FluxFile(
            file,
            generators,
            keys.get("patchFile")
                .map(patch -> folder.resolve(patch.text()).normalize())
                .orElse(null)));
  }
}
