package dev.driftline.mode;

import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.mode.api.Mode;
import dev.driftline.mode.compose.ComposeMode;
import dev.driftline.mode.swarm.SwarmMode;
import dev.driftline.mode.uncloud.UncloudMode;

/** Finds a stack's mode. */
public final class Modes {
  private Modes() {}

  public static Mode of(StackConfig stack) {
    return switch (stack.mode()) {
      case COMPOSE -> new ComposeMode();
      case SWARM -> new SwarmMode();
      case UNCLOUD -> new UncloudMode();
    };
  }
}
