package dev.driftline.desired.compose.model;

import dev.driftline.base.Origin;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where each value of a project's model came from. A path is the keys and list indexes that lead to
 * it, such as {@code [services, web, environment, MODE]}.
 */
public interface Provenance {
  /** Empty for a value that no file spells out. */
  Optional<Origin> origin(List<String> path);

  /** The files that spell out any part of a value. */
  Set<Path> files(List<String> path);

  /** Every use of a variable that reached the model, those inside env files included. */
  List<VariableUse> variableUses();

  /**
   * The values that an env file or the overlay supplied. The path is empty for an assignment in an
   * env file itself.
   */
  List<VariableUse> privateValues();

  /** For a host path that was written as relative: the same file beside the compose file. */
  Optional<Path> localPath(List<String> path);
}
