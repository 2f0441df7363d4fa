package dev.driftline.app.ui.updates;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.StackId;
import dev.driftline.feature.updates.Update;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DailyCheckTest {
  @ParameterizedTest
  @CsvSource({
    "none, 0, false, false",
    "none, 0, true, true",
    "current, 23, true, false",
    "current, 25, false, true",
    "unknown, 1, false, false",
    "unknown, 1, true, true"
  })
  void isDueAfterADayOrEachHourWhileNothingIsKnown(
      String kept, int hoursOld, boolean anHourHasPassed, boolean due) {
    Instant then = Instant.parse("2027-01-01T00:00:00Z");
    Update update =
        new Update(
            new StackId("shop", "atlas"),
            "web",
            "app:1",
            "1",
            null,
            Map.of(),
            kept.equals("unknown") ? "No answer." : null,
            then,
            "");

    assertThat(
            DailyCheck.isDue(
                kept.equals("none") ? List.of() : List.of(update),
                then.plus(Duration.ofHours(hoursOld)),
                anHourHasPassed))
        .isEqualTo(due);
  }
}
