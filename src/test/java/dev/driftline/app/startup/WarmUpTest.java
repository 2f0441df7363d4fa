package dev.driftline.app.startup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpTest {
  /** A sample that failed would print a stack trace at every start. */
  @Test
  void loadsItsSample() {
    assertThat(WarmUp.loadSample().model().at("/services/web/environment/MODE").asText())
        .isEqualTo("safe");
  }
}
