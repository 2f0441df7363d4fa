package dev.driftline.feature.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.desired.workspace.Receiver;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.feature.timeline.Event;
import dev.driftline.feature.timeline.Timeline;
import dev.driftline.lab.AlertSink;
import dev.driftline.lab.Eventually;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AlertsTest {
  @TempDir Path home;

  @ParameterizedTest
  @EnumSource(Receiver.Format.class)
  void aHostsTextMentionsNobodyAndStaysWithinEachLimit(Receiver.Format format) {
    Event alert =
        Event.ofHost(
            "édge\r\nX: y",
            "@everyone <!channel> <@U1> <#C1> \u001b[2J " + "é*".repeat(2000),
            Instant.EPOCH,
            Event.Alert.NEW);
    Message message = Message.of(alert, format);
    assertThat(message.body())
        .contains("everyone")
        .doesNotContain("@everyone", "<!channel", "@U1", "<#C1", "\u001b", "\\u001B");
    assertThat(message.headers().values()).allMatch(value -> value.matches("[ -~]+"));
    assertThat(message.body().length()).isLessThan(2000);
  }

  @Test
  void eachKindOfReceiverGetsItsOwnShape() throws IOException {
    Event alert = Event.ofHost("edge", "a <b> & *c*", Instant.EPOCH, Event.Alert.NEW);
    assertThat(
            Json.parse(Message.of(alert, Receiver.Format.WEBHOOK).body()).path("change").asText())
        .isEqualTo("unknown");
    assertThat(Message.of(alert, Receiver.Format.NTFY).headers())
        .containsEntry("Title", "Host edge is unreachable");
    assertThat(Json.parse(Message.of(alert, Receiver.Format.SLACK).body()).path("text").asText())
        .isEqualTo("Host edge is unreachable\na &lt;b&gt; &amp; *c*");
    JsonNode discord = Json.parse(Message.of(alert, Receiver.Format.DISCORD).body());
    assertThat(discord.path("content").asText()).endsWith("a \\<b\\> & \\*c\\*");
    assertThat(discord.at("/allowed_mentions/parse")).isEqualTo(Json.array());
  }

  @ParameterizedTest
  @CsvSource({
    "true,1,0,1",
    "true,4,0,8",
    "true,1,30,30",
    "true,19,0,300",
    "true,1,9999,300",
    "true,20,0,",
    "false,1,0,"
  })
  void pausesGrowAndEnd(boolean passing, int tries, int asked, Integer seconds) {
    assertThat(
            Deliveries.pauseAfter(
                new Sender.Failure("", passing, Duration.ofSeconds(asked)), tries))
        .isEqualTo(seconds == null ? null : Duration.ofSeconds(seconds));
  }

  @Test
  void aPassingFailureIsRetriedInOrderAndARefusalIsDropped()
      throws IOException, InterruptedException {
    try (AlertSink sink = new AlertSink()) {
      sink.statuses.addAll(List.of(503, 204, 404));
      Receiver receiver =
          new Receiver(sink.url().replace("//", "//ann:planted@"), null, Receiver.Format.WEBHOOK);
      Timeline timeline = new Timeline(computer(), null);
      List<Event> alerts =
          Stream.of("a", "b", "c")
              .map(host -> Event.ofHost(host, null, Instant.EPOCH, Event.Alert.NEW))
              .toList();
      timeline.record("a", List.of(), List.of(), alerts, Set.of(Deliveries.key(receiver)));
      List<String> warnings = new CopyOnWriteArrayList<>();
      Thread thread =
          Thread.ofPlatform()
              .start(
                  new Deliveries(
                      new Sender(receiver, computer()),
                      timeline::outbox,
                      _ -> true,
                      warnings::add));
      Eventually.holds(
          "all is sent",
          () -> timeline.outbox().next(Deliveries.key(receiver), _ -> true).isEmpty());
      thread.interrupt();
      thread.join();
      assertThat(sink.posts)
          .map(post -> post.json().path("host").asText() + post.status())
          .containsExactly("a503", "a204", "b404", "c204");
      assertThat(sink.posts.getFirst().headers().get("Authorization"))
          .containsExactly("Basic YW5uOnBsYW50ZWQ=");
      assertThat(warnings)
          .hasSize(2)
          .allSatisfy(warning -> assertThat(warning).doesNotContain("planted", "/hook"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [{format: slack}]                        | needs either "url" or "url_from"
          [{url: 'http://a/planted', url_from: B}] | needs either "url" or "url_from"
          [{url: 'file:///planted'}]               | starts with http://
          [{url_from: 'https://a/planted'}]        | the name of a variable
          [{url_from: A, format: slak}]            | slack
          ['https://a/planted']                    | must be a mapping
          """)
  void aWrongReceiverIsAnErrorAtItsLineThatQuotesNoAddress(String notify, String words) {
    assertThatThrownBy(() ->
            Workspaces.parse(
                ("version: 1\nnotify: " + notify).getBytes(StandardCharsets.UTF_8),
                home.resolve("driftline.yaml"),
                computer()))
        .hasMessageContainingAll("driftline.yaml:2", words)
        .hasMessageNotContaining("planted");
  }

  private Computer computer() {
    return new Computer(Map.of("DRIFTLINE_HOME", home.toString()), home, home);
  }
}
