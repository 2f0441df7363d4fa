package dev.driftline.actual.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiCall;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.Markers;
import dev.driftline.actual.files.FileAccess;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.HostFile;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Json;
import dev.driftline.base.Slashes;
import dev.driftline.base.Utf8;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/**
 * A build whose context lies on the host. The context passes through this computer as a tar stream,
 * into the input of {@code docker build}, and nothing that the build names is opened here.
 */
final class HostContextArchive {
  private static final String MOUNTED = "/context";
  private static final String ADDED_DOCKERFILE = ".driftline.Dockerfile";
  private static final Duration LIMIT = Duration.ofHours(1);
  private static final int MOST_AT_THE_TOP = 10_000;

  private final Engine engine;
  private final FileAccess files;
  private final JsonNode build;
  private final String context;
  private final IgnoreRules rules;
  private final byte[] dockerfile;

  /** Empty where the Dockerfile is not among the files that the context sends. */
  private final Optional<String> dockerfileInside;

  HostContextArchive(Engine engine, FileAccess files, JsonNode build) {
    refuseWhatNeedsThisComputer(build);
    this.engine = engine;
    this.files = files;
    this.build = build;
    context = onHost(Path.of(Json.text(build.path("context"))));
    String named = onHost(Path.of(context).resolve(build.path("dockerfile").asText("Dockerfile")));
    String lowerCase = named.replaceFirst("/Dockerfile$", "/dockerfile");
    List<String> ignoreFiles = List.of(named + ".dockerignore", context + "/.dockerignore");
    Map<String, HostFile> found =
        files.read(
            Set.of(),
            Stream.concat(Stream.of(named, lowerCase), ignoreFiles.stream())
                .collect(Collectors.toSet()));
    Predicate<String> present =
        path -> Objects.requireNonNull(found.get(path)).type() != HostFile.Type.ABSENT;
    rules =
        ignoreFiles.stream()
            .filter(present)
            .findFirst()
            .map(path -> IgnoreRules.parse(bytes(path, found), Path.of(path)))
            .orElse(new IgnoreRules(List.of()));
    String chosen = present.test(named) || !present.test(lowerCase) ? named : lowerCase;
    boolean inline = build.hasNonNull("dockerfile_inline");
    dockerfile =
        inline ? build.path("dockerfile_inline").asText().getBytes(UTF_8) : bytes(chosen, found);
    dockerfileInside =
        Optional.of(chosen)
            .filter(path -> !inline && Slashes.within(path, context))
            .map(path -> Slashes.relative(Path.of(context), Path.of(path)))
            .filter(name -> !rules.ignores(name) && !name.equals("-"));
  }

  /** The build, as one whose context is the command's input. */
  JsonNode fromInput() {
    return build
        .<ObjectNode>deepCopy()
        .put("context", BuildContext.INPUT)
        .put("dockerfile", dockerfileInside.orElse(ADDED_DOCKERFILE))
        .without("dockerfile_inline");
  }

  /** The project, with the content of each secret that the build takes from a file. */
  JsonNode withSecrets(JsonNode project) {
    JsonNode copy = project.deepCopy();
    for (JsonNode use : build.path("secrets")) {
      if (copy.path("secrets").path(Json.text(use.isObject() ? use.path("source") : use))
              instanceof ObjectNode secret
          && secret.hasNonNull("file")) {
        String path = secret.remove("file").asText();
        secret.put(
            "content",
            Utf8.text(bytes(path, files.read(Set.of(), Set.of(path))))
                .orElseThrow(
                    () -> new DriftlineException("The build secret " + path + " is not text.")));
      }
    }
    return copy;
  }

  void writeTo(OutputStream out) throws IOException {
    List<String> top = files.list(Set.of(context), 1, MOST_AT_THE_TOP).get(context);
    if (top == null) {
      throw new DriftlineException(
          "The build context " + context + " on the host cannot be listed.");
    }
    ObjectNode request = Json.object();
    request.putArray("Entrypoint").add("never-started");
    request.putObject("Labels").put(DriftlineLabels.HELPER, "context");
    request
        .putObject("HostConfig")
        .put("NetworkMode", "none")
        .putArray("Mounts")
        .addObject()
        .put("Type", "bind")
        .put("Source", context)
        .put("Target", MOUNTED)
        .put("ReadOnly", true);
    Markers markers = new Markers(engine, "helper");
    String helper =
        markers.create(
            "driftline-context-" + UUID.randomUUID().toString().substring(0, 8), request);
    try {
      TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name());
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
      // One by one, so that an ignored folder of data never leaves the host.
      for (String name : top) {
        if (!rules.ignoresAllOf(name)) {
          engine.stream(
              ApiCall.get(Archives.archive(helper, MOUNTED + "/" + name)).within(LIMIT),
              body -> copy(new TarArchiveInputStream(body, UTF_8.name()), tar));
        }
      }
      if (dockerfileInside.isEmpty()) {
        TarArchiveEntry entry = new TarArchiveEntry(ADDED_DOCKERFILE);
        entry.setSize(dockerfile.length);
        tar.putArchiveEntry(entry);
        tar.write(dockerfile);
        tar.closeArchiveEntry();
      }
      tar.finish();
      tar.flush();
    } finally {
      markers.remove(helper);
      markers.dropImage();
    }
  }

  private boolean copy(TarArchiveInputStream from, TarArchiveOutputStream to) throws IOException {
    for (TarArchiveEntry entry = from.getNextEntry(); entry != null; entry = from.getNextEntry()) {
      String name = entry.getName().replaceFirst("/$", "");
      if (!(entry.isDirectory() ? rules.ignoresAllOf(name) : rules.ignores(name))) {
        entry.setIds(0, 0);
        to.putArchiveEntry(entry);
        from.transferTo(to);
        to.closeArchiveEntry();
      }
    }
    return true;
  }

  /** {@code docker} would serve these from this computer's files, keys or git logins. */
  private static void refuseWhatNeedsThisComputer(JsonNode build) {
    Map<String, Boolean> uses = new TreeMap<>();
    uses.put("a remote context", BuildContext.isRemote(Json.text(build.path("context"))));
    uses.put("ssh", !build.path("ssh").isEmpty());
    uses.put(
        "additional_contexts other than images and services",
        build
            .path("additional_contexts")
            .valueStream()
            .anyMatch(other -> !other.asText().matches("(docker-image://|service:).*")));
    // A cache in a cloud's storage takes its credentials from this computer's variables.
    uses.put(
        "a cache outside a registry",
        Stream.of("cache_from", "cache_to")
            .flatMap(key -> Json.strings(build.path(key)).stream())
            .anyMatch(
                cache -> !cache.matches("[^=]*|type=(inline|registry)(,(ref|mode)=[^,\"]*)*")));
    uses.put("entitlements", !build.path("entitlements").isEmpty());
    uses.forEach((what, used) -> {
      if (used) {
        throw new DriftlineException(
            "A build whose files lie on the host cannot use "
                + what
                + ", as that would reach into this computer. Build the image on the host, and sync again.");
      }
    });
  }

  private static byte[] bytes(String path, Map<String, HostFile> found) {
    HostFile file = Objects.requireNonNull(found.get(path));
    if (file.bytes() == null) {
      throw new DriftlineException(
          "The build cannot read "
              + path
              + " on the host: "
              + (file.type() == HostFile.Type.UNKNOWN ? file.detail() : "there is no such file")
              + ".");
    }
    return file.bytes().getBytes(StandardCharsets.ISO_8859_1);
  }

  private static String onHost(Path path) {
    Path whole = path.toAbsolutePath().normalize();
    return "/" + Slashes.relative(Objects.requireNonNull(whole.getRoot()), whole);
  }
}
