package dev.driftline.desired.compose.load;

import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.yaml.YamlNode;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.tree.Sources;
import dev.driftline.desired.compose.tree.Template;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Picks the name: the request's, then {@code COMPOSE_PROJECT_NAME}, the files', the folder's. */
final class ProjectName {
  static final String VARIABLE = "COMPOSE_PROJECT_NAME";

  private ProjectName() {}

  static String of(LoadRequest request, Discovery found, List<Path> files, Sources sources) {
    String given = Objects.requireNonNullElse(request.projectName(), "");
    String chosen = given.isEmpty() ? found.variables().text(VARIABLE) : given;
    if (!chosen.equals(normalised(chosen))) {
      throw new DriftlineException(
          "\""
              + chosen
              + "\" is not a valid project name. Use lower-case letters, digits, - and _, and start with a letter or a digit.");
    }
    if (!chosen.isEmpty()) {
      return chosen;
    }
    YamlNode.Scalar written = lastWritten(files, sources);
    String name =
        normalised(
            written == null
                ? Objects.toString(found.directory().getFileName(), "")
                : Template.expand(
                        written.text(), found.variables()::find, written.origin(), sources.budget())
                    .value());
    if (name.isEmpty()) {
      throw new InputException(
          written == null ? new Origin(files.getFirst(), 0) : written.origin(),
          "the project's name is empty. Set name to one with letters or digits.");
    }
    return name;
  }

  private static YamlNode.@Nullable Scalar lastWritten(List<Path> files, Sources sources) {
    YamlNode.Scalar last = null;
    for (Path file : files) {
      for (YamlNode document : sources.documents(file)) {
        if (document instanceof YamlNode.Mapping top
            && top.get("name").orElse(top) instanceof YamlNode.Scalar name
            && name.type() != YamlNode.Type.NULL
            && !name.text().isEmpty()) {
          last = name;
        }
      }
    }
    return last;
  }

  private static String normalised(String name) {
    StringBuilder kept = new StringBuilder();
    for (char c : name.toLowerCase(Locale.ROOT).toCharArray()) {
      if ((c < 128 && Character.isLetterOrDigit(c))
          || (!kept.isEmpty() && (c == '_' || c == '-'))) {
        kept.append(c);
      }
    }
    return kept.toString();
  }
}
