package dev.driftline.actual.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.Image;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.Volume;
import dev.driftline.base.InputException;
import dev.driftline.base.Json;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SnapshotFileTest {
  private static final Path FILE = Path.of("fleet.json");
  private static final String ID = "sha256:" + "a".repeat(64);
  private static final String DIGEST = "sha256:" + "b".repeat(64);

  private final List<RecordedHost> hosts =
      List.of(
          new RecordedHost("é", "ssh://edge", Instant.parse("2026-01-02T03:04:05Z"), null, state()),
          new RecordedHost("down", "ssh://down", Instant.EPOCH, "Connection refused", null));
  private final String text = Json.pretty(SnapshotFile.toJson(hosts));

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsBackWhatItWroteHoweverAShellSavedIt(String encoding) {
    byte[] saved = ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(Charset.forName(encoding));

    assertThat(SnapshotFile.parse(saved, FILE)).isEqualTo(hosts);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          newer          | "schema": 1  | "schema": 2 | Upgrade Driftline
          other JSON     | "schema"     | "version"   | not a snapshot
          no containers  | "containers" | "lost"      | "containers" is missing
          wrong version  | "1.47"       | "new"       | "apiVersion" is missing or wrong
          broken syntax  | "hosts":     | "hosts"     | fleet.json:3: This snapshot is cut short
          """)
  void refusesADamagedFile(String why, String from, String to, String message) {
    assertThatThrownBy(() -> SnapshotFile.parse(text.replace(from, to).getBytes(UTF_8), FILE))
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesEveryTruncation() {
    for (int length = 0; length < text.length(); length++) {
      byte[] cut = text.substring(0, length).getBytes(UTF_8);
      assertThatThrownBy(() -> SnapshotFile.parse(cut, FILE)).isInstanceOf(InputException.class);
    }
  }

  @Test
  void findsAnImageInAnySpelling() {
    Set<String> known =
        Set.of(
            ID, "docker.io/library/redis:7", "index.docker.io/library/redis", "redis:9@" + DIGEST);
    Set<String> asked = new HashSet<>(known);
    asked.addAll(List.of("redis:8", "other@" + DIGEST, "Not A Name"));

    assertThat(hosts.getFirst().images(asked)).containsOnlyKeys(known);
  }

  @Test
  void knowsWhatItDoesNotKnow() {
    FileKey unread = new FileKey("c", "/unread");

    assertThat(hosts.getFirst().files(Set.of(unread)).get(unread))
        .isInstanceOf(LiveFile.Unreadable.class);
    assertThatThrownBy(hosts.getLast()::inventory)
        .isInstanceOf(EngineException.class)
        .hasMessage("Connection refused");
  }

  private static LiveHost state() {
    ObjectNode image = Json.object().put("Id", ID);
    image.set("RepoTags", Json.array(List.of("redis:7", "redis:latest")));
    image.set("RepoDigests", Json.array(List.of("redis@" + DIGEST)));
    ObjectNode named = Json.object().put("Name", "one");
    return new LiveHost(
        new Inventory(
            "1.47",
            named,
            true,
            false,
            List.of(new Container(named)),
            List.of(new Network(named)),
            List.of(new Volume(named))),
        Map.of("redis:7", new Image(image)),
        Map.of(
            new FileKey("c", "/a"),
                new LiveFile.Present("\0ÿ\r\n", 0440, 1, 2, Instant.ofEpochSecond(3)),
            new FileKey("c", "/b"), new LiveFile.Absent(),
            new FileKey("c", "/c"), new LiveFile.Unreadable("too large")));
  }
}
