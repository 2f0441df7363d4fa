package dev.driftline.actual.registry;

import dev.driftline.actual.engine.EngineException;
import java.util.Arrays;
import java.util.Locale;

/** Tells apart the ways in which a registry says no. Engines pass them on only as text. */
final class RegistryFailures {
  private RegistryFailures() {}

  /** {@code credentialTrouble} is a sentence on why no login could be looked up, or empty. */
  static EngineException explain(
      EngineException failure, String reference, String registry, String credentialTrouble) {
    if (failure.status() == 0) {
      return failure;
    }
    // Podman's answer to a request that it does not know.
    if (failure.status() == 404 && failure.getMessage().strip().equals("Not Found")) {
      return new EngineException(
          failure.status(), "This engine can ask a registry about an image only by pulling it.");
    }
    // The image's own name must not count as one of the words below.
    String said = failure.getMessage().replace(reference, "").toLowerCase(Locale.ROOT);
    String login =
        credentialTrouble.isEmpty()
            ? "run \"docker login " + registry + "\" on this computer."
            : credentialTrouble;
    String cause;
    if (failure.status() == 429
        || mentions(said, "toomanyrequests", "too many requests", "rate limit")) {
      cause =
          "The registry's rate limit was reached for %s. Try again later, or %s"
              .formatted(reference, login);
    } else if (mentions(
        said,
        "no matching manifest",
        "does not match the specified platform",
        "no match for platform")) {
      cause = "The registry has no build of %s for this platform.".formatted(reference);
    } else if (failure.status() == 401
        || failure.status() == 403
        || mentions(
            said, "unauthorized", "access denied", "denied:", "no basic auth", "forbidden")) {
      cause =
          "The registry refused access to %s. Check the name, or %s".formatted(reference, login);
    } else if (failure.status() == 404
        || mentions(said, "manifest unknown", "name unknown", ": not found")) {
      cause = "The registry has no %s. Check the name and the tag.".formatted(reference);
    } else if (mentions(said, "dial tcp", "no such host", "timeout", "deadline exceeded")) {
      cause = "The host cannot reach the registry %s.".formatted(registry);
    } else {
      cause = "The host could not get %s from its registry.".formatted(reference);
    }
    return new EngineException(
        failure.status(), cause + " The engine said: " + failure.getMessage());
  }

  private static boolean mentions(String text, String... phrases) {
    return Arrays.stream(phrases).anyMatch(text::contains);
  }
}
