package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The longest that an engine may let a container take to stop. */
public final class StopTimeout {
  /** Stands in where there is no limit, or none that can be read. */
  private static final Duration UNKNOWN = Duration.ofDays(1);

  private static final Duration USUAL = Duration.ofSeconds(10);
  private static final Pattern RELEASE = Pattern.compile("(\\d{1,4})\\.(\\d{1,4})");

  private StopTimeout() {}

  /** {@code info} is the engine's description of itself. */
  public static Duration of(Container container, JsonNode info) {
    JsonNode own = container.config().path("StopTimeout");
    if (!own.isNumber()) {
      return byDefault(Json.text(info.path("ServerVersion")));
    }
    return own.asLong() < 0 ? UNKNOWN : Duration.ofSeconds(own.asLong());
  }

  /** From Docker 29.7 on, a daemon can have a default of its own, which it does not show. */
  public static Duration byDefault(String engineVersion) {
    Matcher release = RELEASE.matcher(engineVersion);
    boolean configurable =
        release.lookingAt()
            && Arrays.compare(
                    new int[] {
                      Integer.parseInt(release.group(1)), Integer.parseInt(release.group(2))
                    },
                    new int[] {29, 7})
                >= 0;
    return configurable ? UNKNOWN : USUAL;
  }
}
