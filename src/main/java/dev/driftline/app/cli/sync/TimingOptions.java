package dev.driftline.app.cli.sync;

import dev.driftline.base.DriftlineException;
import dev.driftline.desired.compose.syntax.Durations;
import dev.driftline.desired.compose.syntax.SyntaxException;
import dev.driftline.drift.plan.Timing;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How long new containers are watched. */
final class TimingOptions {
  @Option(
      names = "--soak",
      paramLabel = "DURATION",
      description =
          "Watch each stack's first host for this long, such as 2m, before its old containers go and the other hosts follow.")
  private @Nullable String soak;

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description =
          "Fail if a container takes longer than this to be healthy, or a job to finish. Default: no limit.")
  private @Nullable String timeout;

  Timing timing() {
    return new Timing(
        soak == null ? Duration.ZERO : parse("--soak", soak),
        timeout == null ? null : parse("--timeout", timeout));
  }

  private static Duration parse(String option, String text) {
    try {
      Duration time = Duration.ofNanos(Durations.parse(text.matches("\\d+") ? text + "s" : text));
      if (time.isNegative()) {
        throw new DriftlineException(option + " must not be negative.");
      }
      return time;
    } catch (SyntaxException e) {
      throw new DriftlineException(option + " " + e.getMessage() + ".", e);
    }
  }
}
