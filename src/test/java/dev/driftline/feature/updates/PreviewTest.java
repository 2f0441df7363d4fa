package dev.driftline.feature.updates;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.distribution.RemoteImage;
import dev.driftline.base.Json;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreviewTest {
  private static JsonNode json(String members) throws IOException {
    return Json.parse("{" + members.replace('\'', '"') + "}");
  }

  private static Preview preview(String old, String now, String service) throws IOException {
    RemoteImage next =
        new RemoteImage(
            "",
            json("'rootfs': {'diff_ids': ['a', 'x', 'c']}, 'config': {" + now + "}"),
            List.of(100L, 20L, 3L));
    return Preview.of(
        json(old),
        List.of("a", "b", "c"),
        next,
        json(service),
        new Secrets(new SecretNames(List.of())));
  }

  /** A change that may break the service is marked with {@code !}. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'Volumes': {'/db/data': {}}              | 'Volumes': {'/db': {}}                   | ""                                | !volumes /db/data > /db
          'Volumes': null                          | 'Volumes': {'/cache': {}}                | ""                                | volumes (none) > /cache
          'User': ''                               | 'User': '0:0'                            | ""                                | ""
          'Cmd': ['a']                             | 'Cmd': ['b'], 'User': 'app'              | ""                                | !user root > app; command a > b
          'User': ''                               | 'User': 'app'                            | 'user': '1000'                    | user root > app
          'Env': ['A=1', 'PG_MAJOR=17', 'PG_VERSION=17.6'] | 'Env': ['PG_MAJOR=18', 'PG_VERSION=18.0'] | ""                       | !PG_MAJOR 17 > 18; A 1 > (none); PG_VERSION 17.6 > 18.0
          'Env': ['MARIADB_VERSION=1:10.11.4']     | 'Env': ['MARIADB_VERSION=1:11.4.2']      | ""                                | !MARIADB_VERSION 1:10.11.4 > 1:11.4.2
          'Env': ['MARIADB_VERSION=1:11.4.1']      | 'Env': ['MARIADB_VERSION=1:11.4.2']      | ""                                | MARIADB_VERSION 1:11.4.1 > 1:11.4.2
          'Env': ['PGDATA=/a']                     | 'Env': ['PGDATA=/b']                     | ""                                | !PGDATA /a > /b
          'Env': ['PGDATA=/a']                     | 'Env': ['PGDATA=/b']                     | 'environment': {'PGDATA': '/own'} | PGDATA /a > /b
          'Env': ['DB_PASSWORD=CANARY1']           | 'Env': ['DB_PASSWORD=CANARY2']           | ""                                | DB_PASSWORD (secret) > (secret)
          'ExposedPorts': {'80/tcp': {}}           | 'Entrypoint': ['run', '-v']              | ""                                | entrypoint (none) > run -v; ports 80/tcp > (none)
          'Healthcheck': {'Test': ['NONE']}        | 'Healthcheck': {'Test': ['CMD', 'ping'], 'Interval': 5000000000} | ""        | health check (none) > ping, interval 5s
          """)
  void namesWhatChangesAndWhatMayBreakFirst(String old, String now, String service, String expected)
      throws IOException {
    assertThat(
            preview(old, now, service).changes().stream()
                .map(change ->
                    (change.risk() == null ? "" : "!") + change.setting() + " " + change.text(">"))
                .collect(Collectors.joining("; ")))
        .isEqualTo(expected);
  }

  @Test
  void countsEachLayerAboveTheFirstThatDiffers() throws IOException {
    assertThat(preview("", "", "").download()).isEqualTo(23);
  }

  @ParameterizedTest
  @CsvSource({
    "https://github.com/a/b.git#0123:17/alpine, https://github.com/a/b/releases",
    "https://github.com/a/b/tree/main/c, https://github.com/a/b/releases",
    "https://gitlab.com/a/b/c, https://gitlab.com/a/b/c/-/releases",
    "https://git.example.com/a/b/, https://git.example.com/a/b",
    "http://git.example.com/a,",
    "javascript:alert(1),",
    "file:///a,",
    "https://github.com@git.example.com/a,",
    "https://git.example.com/a b,"
  })
  void linksOnlyAnHttpsAddress(String label, String expected) {
    assertThat(Preview.releaseNotes(label).map(URI::toString).orElse(null)).isEqualTo(expected);
  }
}
