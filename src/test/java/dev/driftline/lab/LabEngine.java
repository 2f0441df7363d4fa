package dev.driftline.lab;

import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.Handshake;

/**
 * Which engine the lab runs, for a test that needs what not all of them have. Docker 28 with the
 * classic store has all of it, so CI skips nothing.
 */
public final class LabEngine {
  private static final Handshake HANDSHAKE;

  static {
    try (Engine engine = Lab.get().engine("h1")) {
      HANDSHAKE = engine.handshake();
    }
  }

  private LabEngine() {}

  public static boolean isPodman() {
    return HANDSHAKE.podman();
  }

  /** Whether the API is at least {@code 1.minor}. */
  public static boolean speaks(int minor) {
    return Integer.parseInt(HANDSHAKE.apiVersion().substring("1.".length())) >= minor;
  }

  /** Skips the rest of the test on Podman. */
  public static void assumeDocker(String because) {
    assumeFalse(isPodman(), "Not on Podman: " + because);
  }

  /** Skips the rest of the test on an engine whose API is older than {@code 1.minor}. */
  public static void assumeApi(int minor, String feature) {
    assumeTrue(speaks(minor), feature + " needs API 1." + minor);
  }
}
