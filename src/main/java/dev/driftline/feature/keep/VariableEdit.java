package dev.driftline.feature.keep;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.yaml.TextDecoder;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.edit.EnvFileEdit;
import dev.driftline.desired.source.SourceFiles;
import dev.driftline.drift.edit.FileEdit;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Gives a variable the live value, in the env file that sets it.
 *
 * @param envFiles those that interpolation reads, the weakest first
 * @param fromWorkspace the variables that the workspace sets, which win over all of them
 */
public record VariableEdit(
    Project project, SourceFiles files, List<Path> envFiles, Set<String> fromWorkspace) {
  /** Empty when nothing sets the variable. */
  Optional<FileEdit> set(String name, String value) {
    if (fromWorkspace.contains(name)) {
      throw new DriftlineException(
          "The value comes from "
              + name
              + " under environment in the workspace file. Change it there.");
    }
    return envFiles.reversed().stream()
        .filter(file ->
            files.isFile(file) && EnvFileEdit.written(files.read(file), file, name).isPresent())
        .findFirst()
        .map(file -> {
          requireUnshared(name);
          return inFile(file, name, value);
        });
  }

  FileEdit inFile(Path file, String name, @Nullable String value) {
    byte[] before = files.read(file);
    String written = EnvFileEdit.written(before, file, name).orElse("");
    List<String> behind =
        written.startsWith("'") ? List.of() : new Interpolated(written).variables();
    if (!behind.isEmpty()) {
      throw new DriftlineException(
          file.getFileName()
              + " builds "
              + name
              + " from "
              + String.join(" and ", behind)
              + ". Change that by hand.");
    }
    return new FileEdit(file, before, EnvFileEdit.apply(before, file, name, value));
  }

  private void requireUnshared(String name) {
    List<String> places =
        project.provenance().variableUses().stream()
            .filter(use -> use.variable().equals(name))
            .map(use -> String.join(".", use.path()).replaceFirst("^services\\.", ""))
            .distinct()
            .toList();
    // The model lacks the services of a profile that is off, so the text is asked as well.
    long mentions =
        project.files().stream()
            .filter(files::isFile)
            .flatMap(file -> TextDecoder.verbatim(files.read(file), file).lines())
            .filter(line ->
                !line.strip().startsWith("#") && new Interpolated(line).variables().contains(name))
            .count();
    if (places.size() > 1 || mentions > 1) {
      throw new DriftlineException(
          "The value comes from the variable "
              + name
              + ", which is shared"
              + (places.size() > 1
                  ? " by " + String.join(" and ", places)
                  : " with another part of the compose files")
              + ". Change "
              + name
              + " by hand if all of them should follow, or give this field a variable of its own.");
    }
  }
}
