package dev.driftline.desired.compose.tree;

import dev.driftline.base.InputException;
import dev.driftline.base.Slashes;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.LoadRequest;
import dev.driftline.desired.compose.syntax.PosixPaths;
import dev.driftline.desired.compose.tree.Node.Scalar;
import dev.driftline.desired.source.GitInclude;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Gives paths and {@code $PWD} and {@code $HOME} their meaning, on the host and on this computer.
 */
public record Host(LoadRequest request) {
  // Stand-ins that make a value an error only if it ends up in a path of the model.
  private static final String UNKNOWN_FOLDER = "/\uFFFFPWD";
  private static final String UNKNOWN_HOME = "/\uFFFFHOME";
  private static final Pattern WINDOWS_ABSOLUTE = Pattern.compile("[a-zA-Z]:[\\\\/]|\\\\\\\\");

  Map<String, String> environment(Place place) {
    Map<String, String> environment = new HashMap<>(request.environment());
    if (place == Place.LOCAL_PATH || request.hostPaths() instanceof HostPaths.Local) {
      environment.putIfAbsent("PWD", request.directory().toString());
      if (request.hostPaths() instanceof HostPaths.OnHost) {
        environment.put("HOME", home());
      }
    } else if (place == Place.HOST_PATH || !workingDir().equals(UNKNOWN_FOLDER)) {
      environment.put("PWD", workingDir());
    }
    if (place == Place.HOST_PATH) {
      environment.put("HOME", home());
    }
    return environment;
  }

  /** Resolves a path that the engine will open. */
  public Scalar onHost(Node path, Path projectDirectory) {
    String text = known(path.text(), path);
    Trace trace = path.trace();
    if (text.startsWith("/") || WINDOWS_ABSOLUTE.matcher(text).lookingAt()) {
      return Scalar.of(text, trace);
    }
    boolean inHome = text.startsWith("~");
    Optional<String> included = inHome ? Optional.empty() : GitInclude.placeOnHost(localPath(path));
    if (included.isPresent()) {
      String folder =
          request.hostPaths() instanceof HostPaths.Local
              ? projectDirectory.toString()
              : known(workingDir(), path);
      return Scalar.of(
          PosixPaths.clean(folder + "/" + included.get()), trace.localPath(localPath(path)));
    }
    if (request.hostPaths() instanceof HostPaths.Local) {
      return Scalar.of(
          localPath(path).toString(), inHome ? trace : trace.localPath(localPath(path)));
    }
    if (inHome) {
      return Scalar.of(PosixPaths.clean(known(home(), path) + "/" + text.substring(1)), trace);
    }
    Path local = localPath(path);
    String relative = Slashes.relative(projectDirectory, local);
    return Scalar.of(
        PosixPaths.clean(known(workingDir(), path) + "/" + relative),
        request.hostPaths() instanceof HostPaths.OnHost ? trace : trace.localPath(local));
  }

  /** Resolves a path that is read on this computer. */
  public Path localPath(Node path) {
    return GitInclude.confined(anyLocalPath(path), path.trace().origin(), path.trace().base());
  }

  private Path anyLocalPath(Node path) {
    String text = path.text();
    try {
      if (!text.startsWith("~")) {
        return path.trace().base().resolve(known(text, path)).normalize();
      }
      boolean homeIsKnown =
          !(request.hostPaths() instanceof HostPaths.Elsewhere)
              || request.environment().containsKey("HOME");
      return Path.of(known(homeIsKnown ? home() : UNKNOWN_HOME, path), text.substring(1))
          .normalize();
    } catch (InvalidPathException e) {
      throw new InputException(
          path.trace().origin(), "this is not a valid path: " + e.getReason() + ".");
    }
  }

  /** Returns {@code text}, unless it needs a folder of the host that nobody has named. */
  public static String known(String text, Node path) {
    if (text.contains(UNKNOWN_FOLDER)) {
      throw new InputException(
          path.trace().origin(),
          "this path starts at the stack's folder on the host, which is not known. Set remote_dir on the stack, or write an absolute path.");
    }
    if (text.contains(UNKNOWN_HOME)) {
      throw new InputException(
          path.trace().origin(),
          "this path starts at a home folder that is not known. Set HOME under the stack's environment, or write an absolute path.");
    }
    return text;
  }

  private String workingDir() {
    return switch (request.hostPaths()) {
      case HostPaths.Local _ -> request.directory().toString();
      case HostPaths.OnHost host -> host.workingDir();
      case HostPaths.Elsewhere host ->
          Objects.requireNonNullElse(host.workingDir(), UNKNOWN_FOLDER);
    };
  }

  private String home() {
    String given = request.environment().getOrDefault("HOME", "");
    if (!given.isEmpty()) {
      return given;
    }
    return switch (request.hostPaths()) {
      case HostPaths.Local local -> local.home().toString();
      case HostPaths.OnHost host -> Objects.requireNonNullElse(host.home(), UNKNOWN_HOME);
      case HostPaths.Elsewhere host -> Objects.requireNonNullElse(host.home(), UNKNOWN_HOME);
    };
  }

  /** As the request's own map finds it, which on Windows is in any case. */
  @Nullable String inherited(String name) {
    return request.environment().get(name);
  }
}
