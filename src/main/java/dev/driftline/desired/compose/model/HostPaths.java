package dev.driftline.desired.compose.model;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What paths mean on the host: in bind mounts, and in the {@code file} of configs and secrets.
 * There, {@code $PWD} and {@code $HOME} fall back to these too.
 */
public sealed interface HostPaths {
  /** As for Compose: relative paths start at the project's folder. */
  record Local(Path home) implements HostPaths {}

  /** Relative paths start at {@code workingDir}. A path that needs a null part is an error. */
  record Elsewhere(@Nullable String workingDir, @Nullable String home) implements HostPaths {}

  /** The files themselves lie on the host, so every path in them is the host's. */
  record OnHost(String workingDir, @Nullable String home) implements HostPaths {}
}
