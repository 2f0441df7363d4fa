package dev.driftline.desired.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.InputException;
import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import dev.driftline.base.Suggestions;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.SecretProvider;
import dev.driftline.desired.compose.model.VariableUse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The one place where {@code secret://name} becomes a value. It visits every value of every
 * service, so a reference is either resolved or refused, wherever it stands.
 */
public record SecretResolver(DecryptingFiles files, SecretValues values) {
  private static final String SCHEME = "secret://";
  private static final Pattern REFERENCE = Pattern.compile("(?<![\\w+.])(?<!\\w-)" + SCHEME);

  /**
   * Throws an {@link InputException} for a reference or a ciphertext that would be deployed as it
   * is.
   */
  public Project resolve(Project project) {
    refuseMountedCommands(project);
    boolean plain = !needsResolving(project.services());
    ObjectNode model = plain ? project.model() : project.model().deepCopy();
    IdentityHashMap<Leaf, String> references = new IdentityHashMap<>();
    List<Leaf> leaves = plain ? List.of() : Leaf.under(model.path("services"), List.of("services"));
    for (Leaf leaf : leaves) {
      reference(leaf, project).ifPresent(name -> references.put(leaf, name));
    }
    Map<String, Secret> resolved = values.of(new TreeSet<>(references.values()), project);
    List<VariableUse> uses = new ArrayList<>(contents(project));
    for (Leaf leaf : leaves) {
      String name = references.get(leaf);
      if (name != null) {
        Secret value = Objects.requireNonNull(resolved.get(name));
        leaf.set(listedName(leaf) + value.reveal());
        uses.add(VariableUse.secret(leaf.path(), name, value, leaf.origin(project)));
      }
      if (SopsFormat.holdsCiphertext(leaf.text())) {
        throw new InputException(
            leaf.origin(project),
            leaf
                + " is SOPS ciphertext, which is never deployed. Keep it in a file that sops can decrypt.");
      }
    }
    return project.with(model, project.provenance(), uses);
  }

  private static boolean needsResolving(JsonNode node) {
    for (JsonNode child : node) {
      if (needsResolving(child)) {
        return true;
      }
    }
    return node.isTextual()
        && (node.asText().contains(SCHEME) || SopsFormat.holdsCiphertext(node.asText()));
  }

  private static Optional<String> reference(Leaf leaf, Project project) {
    if (!leaf.text().contains(SCHEME) || !REFERENCE.matcher(leaf.text()).find()) {
      return Optional.empty();
    }
    String value = leaf.text().substring(listedName(leaf).length());
    boolean inEnvironment =
        leaf.path().size() > 3 && leaf.path().get(leaf.path().size() - 2).equals("environment");
    if (!inEnvironment || !value.matches(SCHEME + "[\\w.-]+")) {
      throw new InputException(
          leaf.origin(project),
          leaf
              + " cannot be resolved: secret://NAME must be the whole value of a variable under environment.");
    }
    String name = value.substring(SCHEME.length());
    if (!project.providers().containsKey(name)) {
      throw new InputException(
          leaf.origin(project),
          "%s needs the secret \"%s\", which is not declared under secrets.%s"
              .formatted(leaf, name, Suggestions.didYouMean(name, project.providers().keySet())));
    }
    return Optional.of(name);
  }

  /** The {@code NAME=} of an item, as the loader leaves an extension's list as it was written. */
  private static String listedName(Leaf leaf) {
    return leaf.parent().isArray() ? leaf.text().substring(0, leaf.text().indexOf('=') + 1) : "";
  }

  /** Only secrets that a service mounts are left in the model. */
  private static void refuseMountedCommands(Project project) {
    project
        .model()
        .path("secrets")
        .forEachEntry((name, _) -> {
          if (project.providers().get(name) instanceof SecretProvider.FromCommand command) {
            throw new InputException(
                command.origin(),
                "the secret \"%s\" comes from a command, so a service cannot list it under secrets. Use secret://%s under environment."
                    .formatted(name, name));
          }
        });
  }

  /** The content of file secrets and of encrypted configs, where this computer has them. */
  private List<VariableUse> contents(Project project) {
    List<VariableUse> uses = new ArrayList<>();
    for (String section : List.of("secrets", "configs")) {
      project
          .model()
          .path(section)
          .forEachEntry((name, declared) -> {
            List<String> path = List.of(section, name, "file");
            project
                .provenance()
                .localPath(path)
                // A swarm's paths are this computer's own.
                .or(() -> Optional.ofNullable(declared.path("file").textValue()).map(Path::of))
                .ifPresent(file ->
                    files
                        .peek(file)
                        .filter(
                            _ -> section.equals("secrets") || files.decrypted().containsKey(file))
                        .ifPresent(bytes ->
                            uses.add(
                                VariableUse.secret(
                                    path,
                                    name,
                                    new Secret(new String(bytes, UTF_8)),
                                    new Origin(file, 0)))));
          });
    }
    return uses;
  }
}
