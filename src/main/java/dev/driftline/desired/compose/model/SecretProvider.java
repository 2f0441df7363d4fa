package dev.driftline.desired.compose.model;

import dev.driftline.base.Origin;
import dev.driftline.base.Secret;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Where a declared secret gets its value, for {@code secret://} references. */
public sealed interface SecretProvider {
  Origin origin();

  /** A file on this computer: {@code written} starts at {@code base}, or at home. */
  record FromFile(Path base, String written, Origin origin) implements SecretProvider {}

  /** {@code value} is null when the variable is not set. */
  record FromVariable(String name, @Nullable Secret value, Origin origin)
      implements SecretProvider {}

  /** {@code x-command}, or the driver {@code exec}. */
  record FromCommand(String line, Origin origin) implements SecretProvider {
    @Override
    public String toString() {
      return "a command at " + origin; // its arguments may be a secret
    }
  }

  /** External, or of another driver: only an engine can read it. */
  record OnHost(Origin origin) implements SecretProvider {}
}
