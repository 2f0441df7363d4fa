package dev.driftline.actual.state;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StopTimeoutTest {
  @ParameterizedTest
  @CsvSource({
    "28.5.2+dfsg1, , PT10S",
    "29.6.2, , PT10S",
    "29.7.0-rc.1, , PT24H",
    "29.10.1, , PT24H",
    "30.0.0, , PT24H",
    "dev, , PT10S",
    "29.7.2, 90, PT1M30S",
    "29.7.2, 0, PT0S",
    "28.5.2, -1, PT24H"
  })
  void outlastsAnyDefaultThatTheDaemonMayHave(String engine, Integer own, Duration expected) {
    ObjectNode container = Json.object();
    container.putObject("Config").put("StopTimeout", own);

    assertThat(StopTimeout.of(new Container(container), Json.object().put("ServerVersion", engine)))
        .isEqualTo(expected);
  }
}
