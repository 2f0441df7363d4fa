package dev.driftline.feature.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.feature.history.History;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimelineTest {
  private static final Instant START = Instant.parse("2030-03-01T09:00:00Z");
  private static final Path WORKSPACE = Path.of("/srv/ops/driftline.yaml");

  @TempDir Path home;

  @Test
  void theReleasedHistoryIsInTheTimelineWholeAndStaysAsItWas() throws IOException, SQLException {
    Path file = home.resolve("history.db");
    try (InputStream dump = History.class.getResourceAsStream("version-1.sql");
        java.sql.Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(new String(dump.readAllBytes(), StandardCharsets.UTF_8));
    }
    byte[] released = Files.readAllBytes(file);
    record(List.of(event(0, Condition.DRIFTED)));
    Timeline.Contents contents = timeline().read(START);
    assertThat(contents.events())
        .map(Event::summary)
        .containsExactly("", "sync by deploy: succeeded");
    assertThat(contents.events().getLast().at()).isEqualTo("2026-12-25T10:37:21Z");
    assertThat(contents.entries().getFirst().operations()).hasSize(3);
    assertThat(new History(computer(), WORKSPACE).point(contents.entries().getFirst().after()))
        .isPresent();
    assertThat(file).hasBinaryContent(released);
  }

  @Test
  void onlyTheNewestEventsAreKept() {
    record(
        IntStream.range(0, Timeline.MOST_EVENTS + 5)
            .mapToObj(minute -> event(minute, Condition.IN_SYNC))
            .toList());
    List<Timeline.Stored> kept = timeline().after(0);
    assertThat(kept).hasSize(Timeline.MOST_EVENTS);
    assertThat(kept.getFirst().event()).isEqualTo(event(5, Condition.IN_SYNC));
  }

  @Test
  void ofTwoWatchersOnlyTheFirstRecordsAChangeAndSendsItsAlert() {
    List<Event> events = List.of(event(0, Condition.DRIFTED));
    List<Timeline.Update> updates = List.of(new Timeline.Update("shop", null, "drifted"));
    assertThat(timeline().record("edge", updates, events, events, Set.of("ops"))).isTrue();
    assertThat(timeline().record("edge", updates, events, events, Set.of("ops"))).isFalse();
    assertThat(timeline().after(0)).hasSize(1);
    Outbox.Item item = timeline().outbox().next("ops", _ -> true).orElseThrow();
    assertThat(timeline().outbox().claim(item, START)).isTrue();
    assertThat(timeline().outbox().claim(item, START)).isFalse();
  }

  @Test
  void aPeriodIsUnwatchedOnlyIfNoWatcherRanInIt() {
    timeline().watching("window", Set.of(), Set.of(), minute(0), false);
    timeline().watching("watch", Set.of(), Set.of(), minute(1), false);
    timeline().watching("window", Set.of(), Set.of(), minute(1), true);
    timeline().watching("watch", Set.of(), Set.of(), minute(2), false);
    assertThat(timeline().read(minute(3)).events()).isEmpty();
    assertThat(timeline().read(minute(9)).events())
        .containsExactly(Event.unwatched(null, null, minute(2), null));
    timeline().watching("next", Set.of(), Set.of(), minute(10), false);
    assertThat(timeline().read(minute(10)).events())
        .containsExactly(Event.unwatched(null, null, minute(2), minute(10)));
  }

  @Test
  void aStripShowsALostHostAndAnUnwatchedPeriodOverTheLastCondition() {
    List<Event> events =
        List.of(
            event(1, Condition.IN_SYNC),
            Event.ofHost("edge", "Refused.", minute(2), Event.Alert.NEW),
            Event.ofHost("edge", null, minute(3), Event.Alert.NEW),
            Event.ofHost("other", "Refused.", minute(4), Event.Alert.NEW),
            Event.unwatched(null, null, minute(5), minute(7)),
            event(6, Condition.DRIFTED));
    assertThat(Strip.of(events.reversed(), minute(0), minute(9)).getFirst().spans())
        .map(span ->
            Duration.between(span.from(), span.until()).toMinutes() + " " + span.condition().word())
        .containsExactly(
            "1 unwatched", "1 in-sync", "1 unknown", "2 in-sync", "2 unwatched", "2 drifted");
  }

  private void record(List<Event> events) {
    assertThat(timeline().record("edge", List.of(), events, List.of(), Set.of())).isTrue();
  }

  private static Event event(int minute, Condition after) {
    return new Event(
        Change.DRIFTED,
        "shop",
        "edge",
        null,
        List.of(),
        Reason.plain(minute(minute), ""),
        after,
        null,
        Event.Alert.NEW);
  }

  private static Instant minute(int minute) {
    return START.plusSeconds(60L * minute);
  }

  private Timeline timeline() {
    return new Timeline(computer(), WORKSPACE);
  }

  private Computer computer() {
    return new Computer(Map.of("DRIFTLINE_HOME", home.toString()), home, home);
  }
}
