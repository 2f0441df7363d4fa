package dev.driftline.desired.stack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.build.BuildContext;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.git.Checkout;
import dev.driftline.desired.source.OutsideSource;
import dev.driftline.desired.source.OverlaidTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Points the builds that come from git at a real copy of their commit, and keeps them inside it.
 */
record BuildPaths(Checkout checkout, OverlaidTree tree, Project project) {
  private static final Pattern REMOTE =
      Pattern.compile("(?s)((https?|git|ssh|docker-image)://|git@|github\\.com/|service:).*");
  private static final Pattern LOCAL_CACHE = Pattern.compile("(?i)type\\W+local");

  /** A copy of the model, if it has a build. */
  static ObjectNode relocated(StackFiles source, List<Checkout> included, Project project) {
    if (project.services().valueStream().noneMatch(service -> service.has("build"))) {
      return project.model();
    }
    ObjectNode model = project.model().deepCopy();
    model
        .path("services")
        .forEachEntry((name, service) -> {
          Path namedIn = project.origin(List.of("services", name, "build", "context")).file();
          Checkout checkout =
              included.stream()
                  .filter(each -> namedIn.startsWith(each.source().root()))
                  .findFirst()
                  .orElse(source.checkout());
          if (checkout != null && service.path("build") instanceof ObjectNode build) {
            Origin origin = project.origin(List.of("services", name, "build"));
            try {
              new BuildPaths(checkout, source.tree(), project).relocate(build, model);
            } catch (OutsideSource e) {
              throw new InputException(origin, e.getMessage());
            } catch (InvalidPathException e) {
              throw new InputException(origin, "this build names a path that is not valid.");
            }
          }
        });
    return model;
  }

  private void relocate(ObjectNode build, ObjectNode model) {
    String context = context(build.path("context").asText());
    build.put("context", context);
    if (!REMOTE.matcher(context).matches()) {
      Path dockerfile = Path.of(build.path("dockerfile").asText("Dockerfile"));
      if (dockerfile.isAbsolute()) {
        dockerfile = localPath(dockerfile);
        build.put("dockerfile", dockerfile.toString());
      }
      for (String name : List.of(dockerfile.toString(), dockerfile + ".dockerignore")) {
        confined(Path.of(context).resolve(name));
      }
      confined(Path.of(context).resolve(dockerfile).resolveSibling("dockerfile"));
    }
    if (build.path("additional_contexts") instanceof ObjectNode others) {
      Json.stringMap(others).forEach((name, path) -> others.put(name, context(path)));
    }
    if (build.has("ssh")) {
      build.set(
          "ssh", Json.array(Json.strings(build.path("ssh")).stream().map(this::sshKey).toList()));
    }
    for (String cache : List.of("cache_from", "cache_to")) {
      if (Json.strings(build.path(cache)).stream().anyMatch(LOCAL_CACHE.asPredicate())) {
        throw new OutsideSource(Path.of(cache));
      }
    }
    for (JsonNode use : build.path("secrets")) {
      String name = use.path("source").asText();
      if (project.model().path("secrets").path(name).hasNonNull("file")
          && model.path("secrets").path(name) instanceof ObjectNode secret) {
        Path written = Path.of(project.model().path("secrets").path(name).path("file").asText());
        Path file =
            localPath(
                project.provenance().localPath(List.of("secrets", name, "file")).orElse(written));
        secret.put(BuildContext.LOCAL_SECRET, file.toString());
      }
    }
  }

  private String context(String written) {
    if (REMOTE.matcher(written).matches()) {
      return written;
    }
    Path folder = localPath(Path.of(written));
    confined(folder.resolve(".dockerignore"));
    return folder.toString();
  }

  /** Either an ID alone, which stands for the agent, or {@code id=path}. */
  private String sshKey(String key) {
    String[] parts = key.split("=", 2);
    return parts.length == 1
        ? key
        : parts[0]
            + "="
            + Stream.of(parts[1].split(",", -1))
                .map(path -> localPath(Path.of(path)).toString())
                .collect(Collectors.joining(","));
  }

  private Path localPath(Path path) {
    Path root = checkout.source().root();
    return tree.localPath(path)
        .orElseGet(() -> {
          if (!path.normalize().startsWith(root)) {
            throw new OutsideSource(path);
          }
          return confined(checkout.export().resolve(root.relativize(path.normalize())));
        });
  }

  /** Asks the real disk, which may follow a link under another case of its name. */
  private Path confined(Path path) {
    Path export = checkout.export();
    try {
      boolean escapes =
          Files.exists(path)
              ? !path.toRealPath().startsWith(export.toRealPath())
              : !path.normalize().startsWith(export);
      if (escapes && tree.localPath(path).isEmpty()) {
        throw new OutsideSource(checkout.source().root().resolve(export.relativize(path)));
      }
      return path;
    } catch (IOException e) {
      throw new DriftlineException("Cannot read " + path + ".", e);
    }
  }
}
