package dev.driftline.actual.build;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Hashes;
import dev.driftline.base.Json;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Sums up what a build would be made from. */
public final class BuildContext {
  /** In a secret: where a build finds its file, if not where the host does. */
  public static final String LOCAL_SECRET = "x-driftline-desk-file";

  /** As a context: a tar archive on the command's input. */
  static final String INPUT = "-";

  private static final Pattern REMOTE =
      Pattern.compile("([a-z][a-z0-9+.-]+://|git@|github\\.com/|service:).*", Pattern.DOTALL);

  /** These say how to build, or where on this computer, and not what. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "context",
          "dockerfile",
          "additional_contexts",
          "cache_from",
          "cache_to",
          "no_cache",
          "no_cache_filter",
          "pull",
          "ssh");

  private BuildContext() {}

  /**
   * A digest of the files, the Dockerfile and the options, which is the same for every checkout.
   * Empty for a remote context. Fails with a {@link DriftlineException} if a file cannot be read.
   */
  public static Optional<String> digest(JsonNode build) {
    String context = Json.text(build.path("context"));
    if (isRemote(context)) {
      return Optional.empty();
    }
    ObjectNode summary = Json.object();
    build
        .propertyStream()
        .filter(option -> !LEFT_OUT.contains(option.getKey()) && !option.getKey().startsWith("x-"))
        .forEach(option -> summary.set(option.getKey(), option.getValue()));
    try {
      Path folder = Path.of(context);
      Path ignoreFile = folder.resolve(".dockerignore");
      if (!build.hasNonNull("dockerfile_inline")) {
        Path dockerfile = dockerfile(build);
        Path own = Path.of(dockerfile + ".dockerignore");
        ignoreFile = Files.exists(own) ? own : ignoreFile;
        summary.put("dockerfile", ContextFiles.hash(dockerfile));
      }
      summary.put("context", files(folder, ignoreFile));
      for (var other : Json.stringMap(build.path("additional_contexts")).entrySet()) {
        String where = other.getValue();
        summary.put(
            "context " + other.getKey(),
            isRemote(where) ? where : files(Path.of(where), Path.of(where, ".dockerignore")));
      }
    } catch (NoSuchFileException e) {
      throw new DriftlineException("The build needs " + e.getFile() + ", which does not exist.", e);
    } catch (AccessDeniedException e) {
      throw new DriftlineException(
          "The build cannot read "
              + e.getFile()
              + ". Make it readable, or list it in .dockerignore.",
          e);
    } catch (IOException | InvalidPathException e) {
      throw new DriftlineException(
          "The build context " + context + " cannot be read: " + e.getMessage(), e);
    }
    return Optional.of("sha256:" + Hashes.sha256(Json.compact(sorted(summary))));
  }

  static boolean isRemote(String context) {
    return REMOTE.matcher(context).matches();
  }

  /** Of a local context. Docker takes a lower-case {@code dockerfile} in place of the default. */
  static Path dockerfile(JsonNode build) {
    Path named =
        Path.of(Json.text(build.path("context")))
            .resolve(build.path("dockerfile").asText("Dockerfile"));
    Path lowerCase = named.resolveSibling("dockerfile");
    return named.endsWith("Dockerfile") && !Files.exists(named) && Files.exists(lowerCase)
        ? lowerCase
        : named;
  }

  private static String files(Path folder, Path ignoreFile) throws IOException {
    return Hashes.sha256(
        Json.compact(Json.object(ContextFiles.list(folder, IgnoreRules.read(ignoreFile)))));
  }

  private static JsonNode sorted(JsonNode node) {
    if (node.isArray()) {
      return Json.array().addAll(node.valueStream().map(BuildContext::sorted).toList());
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode sorted = Json.object();
    node.propertyStream()
        .sorted(Map.Entry.comparingByKey())
        .forEach(entry -> sorted.set(entry.getKey(), sorted(entry.getValue())));
    return sorted;
  }
}
