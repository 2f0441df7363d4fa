package dev.driftline.desired.trust;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/** How a command runs. {@code environment} is all that it sees. */
public record Launch(Path folder, Map<String, String> environment, Duration limit) {
  @Override
  public String toString() {
    return "Launch[" + folder + "]"; // the environment may hold secrets
  }
}
