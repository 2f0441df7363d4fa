package dev.driftline.app.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class NameOrderTest {
  @Test
  void countsNumbersAndLosesNoName() {
    assertThat(NameOrder.of(List.of("web10", "web2", "web", "web02", "db1-10", "db1-9", "web2")))
        .containsExactly("db1-9", "db1-10", "web", "web02", "web2", "web10");
  }
}
