package dev.driftline.actual.watch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.base.Json;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EventFilterTest {
  private final EventFilter filter = new EventFilter();

  @ParameterizedTest(name = "{0} {1}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          container | die                      | true
          container | update                   | true
          container | health_status: unhealthy | true
          container | extract-to-dir           | true
          image     | tag                      | true
          network   | disconnect               | true
          service   | update                   | true
          container | exec_start: sh -c true   | false
          container | exec_die                 | false
          container | archive-path             | false
          volume    | mount                    | false
          builder   | prune                    | false
          """)
  void onlyWhatCanChangeAVerdictMatters(String type, String action, boolean matters) {
    assertThat(filter.matters(event(type, action, Map.of()))).isEqualTo(matters);
  }

  @Test
  void aSwarmStacksLockIsKnownByItsName() {
    assertThat(filter.matters(event("config", "update", Map.of("name", "shop-driftline-lock"))))
        .isFalse();
    assertThat(filter.matters(event("config", "update", Map.of("name", "shop_nginx")))).isTrue();
  }

  @Test
  void aHelperStaysQuietEvenWhereAnEventLacksItsLabel() {
    assertThat(filter.matters(event("image", "import", Map.of(DriftlineLabels.HELPER, "probe"))))
        .isFalse();
    assertThat(filter.matters(event("image", "delete", Map.of()))).isFalse();
  }

  @Test
  void podmansHealthChecksCountOnlyWhenTheResultChanges() {
    assertThat(
            Stream.of("healthy", "healthy", "unhealthy")
                .map(status ->
                    filter.matters(
                        event("container", "health_status", Map.of()).put("HealthStatus", status))))
        .containsExactly(true, false, true);
  }

  private static ObjectNode event(String type, String action, Map<String, String> attributes) {
    ObjectNode event = Json.object().put("Type", type).put("Action", action);
    event.putObject("Actor").put("ID", "abc").set("Attributes", Json.object(attributes));
    return event;
  }
}
