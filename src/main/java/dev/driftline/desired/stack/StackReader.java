package dev.driftline.desired.stack;

import dev.driftline.actual.state.HostFile;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Log;
import dev.driftline.base.StackId;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.model.HostPaths;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.resolve.HostEnvFiles;
import dev.driftline.desired.resolve.SecretResolver;
import dev.driftline.desired.resolve.SecretValues;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stack's source for one host: fetch, generate, parse, resolve secrets.
 *
 * @param hostPaths where relative paths lead on the host, given the project if one is known yet
 * @param hostFiles reads an env file that only the stack's folder on the host has
 * @param local whether the host is this computer
 */
public record StackReader(
    ComposeLoader.Dialect dialect,
    BiFunction<StackFiles, @Nullable Project, HostPaths> hostPaths,
    Function<String, HostFile> hostFiles,
    boolean local) {
  /**
   * Never throws: a failure is part of the result. Stages that {@code source} is through are not
   * repeated.
   */
  public StackRead read(StackFiles source) {
    StackFiles files = source;
    ParsedStack parsed = null;
    Map<String, HostFile> hostEnv = new TreeMap<>();
    SecretValues values = null;
    StackId id = source.config().id();
    // Asked first, so that the operator hears of them along with any other command.
    source.beforeSync().forEach(source.commands()::mayRun);
    try {
      HostPaths guess = hostPaths.apply(files, null);
      files = Log.timed(files::opened, "{}: open the source", id);
      files = Log.timed(files::generated, "{}: run any generators", id);
      parsed = parse(files, guess, hostEnv);
      HostPaths better = hostPaths.apply(files, parsed.written());
      parsed = better.equals(guess) ? parsed : parse(files, better, hostEnv);
      values =
          new SecretValues(
              files.files(),
              files.commands(),
              files::workFolder,
              hostEnv.values().stream().flatMap(file -> Stream.ofNullable(file.bytes())).toList(),
              files.computer());
      SecretResolver resolver = new SecretResolver(files.files(), values);
      Project unresolved = parsed.project();
      Project project = Log.timed(() -> resolver.resolve(unresolved), "{}: resolve secrets", id);
      return new StackRead(files, parsed, hostEnv, values.known(), project, project, null);
    } catch (RuntimeException e) {
      Log.debug("{}: the source failed with {}", id, e);
      return new StackRead(
          files, parsed, hostEnv, values == null ? List.of() : values.known(), null, null, e);
    }
  }

  /** The same read again, unless the stack has moved on its host. */
  public StackRead reread(StackRead earlier) {
    ParsedStack parsed = earlier.parsed();
    try {
      return earlier.failure() == null
              && parsed != null
              && parsed.hostPaths().equals(hostPaths.apply(earlier.files(), parsed.written()))
          ? earlier
          : read(earlier.files());
    } catch (DriftlineException e) {
      return earlier.failed(e);
    }
  }

  private ParsedStack parse(StackFiles files, HostPaths paths, Map<String, HostFile> hostEnv) {
    ParsedStack parsed =
        Log.timed(() -> parseWithHostEnv(files, paths, hostEnv), "{}: parse", files.config().id());
    hostEnv
        .values()
        .forEach(
            file -> Log.debug("{}: an env file on the host: {}", files.config().id(), file.type()));
    return parsed;
  }

  private ParsedStack parseWithHostEnv(
      StackFiles files, HostPaths paths, Map<String, HostFile> hostEnv) {
    hostEnv.clear();
    String folder = paths instanceof HostPaths.Elsewhere elsewhere ? elsewhere.workingDir() : null;
    if (folder == null || (local && folder.equals(files.ownFolder()))) {
      return ParsedStack.of(files, files.files(), dialect, paths);
    }
    if (folder.equals(files.ownFolder())) {
      // It was probably deployed from this computer, so the host is asked only if something is
      // missing.
      try {
        ParsedStack parsed = ParsedStack.of(files, files.files(), dialect, paths);
        if (!parsed.wantsVariables()) {
          return parsed;
        }
      } catch (DriftlineException expected) {
        // The next attempt says why, if it fails too.
      }
    }
    return ParsedStack.of(
        files,
        new HostEnvFiles(
            files.files(),
            files.config().source().root(),
            files.projectFolder(),
            folder,
            path -> hostEnv.computeIfAbsent(path, hostFiles)),
        dialect,
        paths);
  }
}
