package dev.driftline.desired.compose.model;

import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import java.util.List;

/**
 * One variable in one value.
 *
 * @param path in the model; where the value came out so empty that it is gone, where it would be
 * @param value what it expanded to. Any variable may hold a secret.
 */
public record VariableUse(
    List<String> path, String variable, Resolution resolution, Secret value, Origin origin) {

  /** For a value that is secret by where it came from. The path is empty if nothing uses it. */
  public static VariableUse secret(List<String> path, String name, Secret value, Origin origin) {
    return new VariableUse(path, name, Resolution.SET, value, origin);
  }

  /** How the variable got its value. */
  public enum Resolution {
    SET,
    /** Unset or empty, so its {@code :-} or {@code -} default, or an earlier line, stood in. */
    FALLBACK,
    /** Unset with no default, so it became an empty string. */
    BLANK,
    /** Unset, and a bare name in an {@code env_file}, so the container does not get it. */
    DROPPED
  }
}
