package dev.driftline.desired.workspace;

import dev.driftline.base.Origin;
import dev.driftline.desired.compose.syntax.Durations;
import dev.driftline.desired.compose.syntax.SyntaxException;
import java.time.Duration;
import java.util.List;

/** A shell command that prints compose YAML. */
public record Generator(String command, Duration limit, Origin origin) {
  private static final Duration USUAL_LIMIT = Duration.ofMinutes(1);

  /** From the command alone, or from a mapping with {@code command} and {@code timeout}. */
  static Generator read(Setting entry) {
    if (!entry.isMapping()) {
      return new Generator(entry.text(), USUAL_LIMIT, entry.origin());
    }
    Section keys = Section.of(entry, List.of("command", "timeout"));
    Setting command =
        keys.get("command").orElseThrow(() -> entry.fault("a generator needs \"command\"."));
    // As in Flux, a limit under a second counts as none given.
    Duration limit =
        keys.get("timeout")
            .map(Generator::duration)
            .filter(given -> given.toSeconds() > 0)
            .orElse(USUAL_LIMIT);
    return new Generator(command.text(), limit, command.origin());
  }

  private static Duration duration(Setting timeout) {
    try {
      return Duration.ofNanos(Durations.parse(timeout.text()));
    } catch (SyntaxException e) {
      throw timeout.mustBe("a duration, such as 90s");
    }
  }
}
