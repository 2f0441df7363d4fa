package dev.driftline.desired.resolve;

import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Traces which values of a project came out of an encrypted file. */
public final class DecryptedValues {
  private static final Pattern ASSIGNED =
      Pattern.compile("(?m)^[ \\t]*+(?:export[ \\t]++)?([\\w.-]++)[ \\t]*+[=:]");

  private DecryptedValues() {}

  /** The project, knowing them as secret. {@code files} are those that it was loaded from. */
  public static Project mark(Project project, DecryptingFiles files) {
    Map<Path, Secret> decrypted = files.decrypted();
    if (decrypted.isEmpty()) {
      return project;
    }
    List<VariableUse> uses = new ArrayList<>();
    Set<String> variables = new HashSet<>();
    decrypted.forEach((file, text) ->
        ASSIGNED
            .matcher(text.reveal())
            .results()
            .map(match -> match.group(1))
            .filter(project.variables()::containsKey)
            .forEach(name -> {
              variables.add(name);
              uses.add(
                  VariableUse.secret(
                      List.of(),
                      name,
                      new Secret(project.variables().getOrDefault(name, "")),
                      new Origin(file, 0)));
            }));
    List<Leaf> leaves = Leaf.under(project.model(), List.of());
    for (VariableUse use : project.provenance().variableUses()) {
      if (variables.contains(use.variable()) && use.resolution() == VariableUse.Resolution.SET) {
        uses.add(use);
      }
    }
    for (Leaf leaf : leaves) {
      project
          .provenance()
          .origin(leaf.path())
          .filter(origin -> decrypted.containsKey(origin.file()))
          .ifPresent(origin ->
              uses.add(
                  VariableUse.secret(leaf.path(), leaf.key(), new Secret(leaf.text()), origin)));
    }
    return project.with(project.model(), project.provenance(), uses);
  }
}
