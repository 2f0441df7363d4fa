package dev.driftline.actual.usage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.state.Container;
import dev.driftline.base.Json;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SampleMathTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cgroup v2   | {"usage": 900, "stats": {"inactive_file": 200}}                             | 700
          cgroup v1   | {"usage": 900, "stats": {"inactive_file": 200, "total_inactive_file": 300}} | 600
          Podman      | {"usage": 900}                                                              | 900
          not counted | {}                                                                          | -1
          """)
  void memoryLeavesOutTheFileCache(String name, String stats, long bytes) throws IOException {
    assertThat(sample(0, 10, 0, stats).memoryInUse().orElse(-1)).isEqualTo(bytes);
  }

  @Test
  void cpuIsTheShareOfTheTimeBetweenTwoSamplesOfOneRun() throws IOException {
    Sample earlier = sample(0, 10, 1, "{}");

    assertThat(sample(0, 12, 4, "{}").cpuSince(earlier)).hasValue(1.5);
    assertThat(sample(11, 12, 4, "{}").cpuSince(earlier)).isEmpty();
    assertThat(earlier.cpuSince(earlier)).isEmpty();
    assertThat(sample(3, 12, 4, "{}").uptime()).contains(Duration.ofSeconds(9));
  }

  private static Sample sample(int started, int at, long cpuSeconds, String memory)
      throws IOException {
    Instant base = Instant.parse("2026-01-01T00:00:00Z");
    return Sample.of(
        new Container(
            Json.parse(
                "{\"State\": {\"StartedAt\": \"%s\"}}".formatted(base.plusSeconds(started)))),
        Json.parse(
            "{\"read\": \"%s\", \"cpu_stats\": {\"cpu_usage\": {\"total_usage\": %d}}, \"memory_stats\": %s}"
                .formatted(base.plusSeconds(at), cpuSeconds * 1_000_000_000, memory)));
  }
}
