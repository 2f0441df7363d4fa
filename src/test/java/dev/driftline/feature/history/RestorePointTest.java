package dev.driftline.feature.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is stored holds no secret, and comes back with the secrets of today. */
class RestorePointTest {
  private static final SecretNames NAMES = new SecretNames(List.of());

  @TempDir Path folder;

  /** {@code %s} is the secret, and {@code %d} a setting that changed since. */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          by name           | environment: {DB_PASSWORD: %s, N: '%d'}                 |
          in a URL          | environment: {DB: 'pg://u:%s@db%d/x'}                   |
          variable          | environment: {A: 'x-${DB_PASS}-%d'}                     |
          variable twice    | environment: {A: '${DB_PASS} %d ${DB_PASS}'}            |
          variable, command | command: 'run --n %d -p ${DB_PASS}'                     |
          option            | command: [run, --password, %s, n%d]                     |
          option and value  | command: [run, --token=%s, n%d]                         |
          env file          | env_file: .env, hostname: h%d                           |
          label             | labels: {a.basicauth.users: %s, n: '%d'}                |
          health check      | healthcheck: {test: 'ping%d --password %s'}             |
          attached option   | healthcheck: {test: [CMD, mysqladmin, -p%s, n%d]}       |
          webhook           | environment: {A: 'https://h/api/webhook/%s', N: '%d'}   |
          header            | labels: {a.Authorization: 'Bearer %s', n: '%d'}         |
          hook              | pre_stop: [{command: x%d, environment: {TOKEN: %s}}]    |
          extension         | x-more: {password: %s, n: %d}                           |
          template          | environment: *env, hostname: h%d                        | x-env: &env {TOKEN: %s}
          config            | configs: [c], hostname: h%d                             | configs: {c: {content: "user: a\\npassword: %s\\n"}}
          """)
  void aSecretIsCutOutAndResolvedAfresh(String why, String attributes, String top)
      throws IOException {
    for (String old : List.of("old-planted", "q7z")) {
      if (old.length() < 6 && why.equals("variable twice")) {
        continue; // too short to tell from chance, so the whole stretch counts as the secret
      }
      String stored =
          Json.compact(
              RestorePoint.of(load(attributes, top, old, 1), StackConfig.ModeName.COMPOSE, NAMES)
                  .json());
      ObjectNode expected = load(attributes, top, "new-planted", 1).model().without("x-env");

      Project restored =
          new RestorePoint(Json.parse(stored))
              .restore(load(attributes, top, "new-planted", 2), NAMES);

      assertThat(stored).doesNotContain(old);
      assertThat(Json.pretty(restored.model())).isEqualTo(Json.pretty(expected));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          field is gone    | environment: {TOKEN: %s}            | hostname: h                         | services.web.environment.TOKEN
          another user     | environment: {DB: 'pg://u:%s@db'}   | environment: {DB: 'pg://v:%s@db'}   | services.web.environment.DB
          variable is gone | environment: {A: '${DB_PASS}'}      | environment: {A: '${DB_PASS:-x}'}   | DB_PASS
          """)
  void aSecretThatIsGoneIsRefused(String why, String then, String now, String named)
      throws IOException {
    RestorePoint point =
        RestorePoint.of(load(then, null, "old-planted", 1), StackConfig.ModeName.COMPOSE, NAMES);
    Project present = load(now.replace("%s", "new-planted"), null, "", 1);

    assertThatThrownBy(() -> point.restore(present, NAMES))
        .hasMessageContaining(named)
        .hasMessageNotContaining("planted");
  }

  @Test
  void aWordThatHeldThePasswordByChanceSurvivesItsRotation() throws IOException {
    String attributes = "environment: {PASSWORD: %s}, working_dir: /var/lib/postgresql";
    RestorePoint point =
        RestorePoint.of(load(attributes, null, "postgres", 1), StackConfig.ModeName.COMPOSE, NAMES);

    JsonNode web = point.restore(load(attributes, null, "rotated", 1), NAMES).service("web");

    assertThat(web.path("working_dir").asText()).isEqualTo("/var/lib/postgresql");
    assertThat(web.at("/environment/PASSWORD").asText()).isEqualTo("rotated");
  }

  private Project load(String attributes, String top, String secret, int setting)
      throws IOException {
    String text = Objects.toString(top, "") + "\nservices: {web: {image: app, " + attributes + "}}";
    Files.writeString(
        folder.resolve("compose.yaml"),
        text.replace("%s", secret).replace("%d", String.valueOf(setting)));
    Files.writeString(folder.resolve(".env"), "DB_PASS=" + secret);
    return ComposeLoader.load(Requests.local(folder, "shop", Map.of()), new FolderFiles());
  }

  /** As stored when TOKEN_TTL counted as a secret, and an env file's values did not. */
  @Test
  void anEntryCutByOtherRulesIsRestoredAndMasked() throws IOException {
    RestorePoint point =
        new RestorePoint(
            Json.parse(
                """
                {"name": "shop", "directory": "/srv", "model": {"services": {"web": {
                   "command": ["run", "--token-ttl", "(secret)"],
                   "environment": {"DB": "pg://u:(secret)@old", "MAILER": "Old-Planted-1", "TOKEN_TTL": "(secret)"}}}},
                 "secrets": [
                   {"path": ["services", "web", "command", "2"], "text": ["", ""], "gaps": [{"place": ["services", "web", "command", "--token-ttl", "0"]}]},
                   {"path": ["services", "web", "environment", "DB"], "text": ["pg://u:", "@old"], "gaps": [{"place": ["services", "web", "environment", "DB", "pg://u:", "0"]}]},
                   {"path": ["services", "web", "environment", "TOKEN_TTL"], "text": ["", ""], "gaps": [{"place": ["services", "web", "environment", "TOKEN_TTL", "", "0"]}]}]}
                """));
    Files.writeString(folder.resolve("db.env"), "DB=pg://u:rotated@new");

    Project restored =
        point.restore(
            load(
                "command: [run, -v, --token-ttl, '5'], env_file: db.env, environment: {TOKEN_TTL: '7'}",
                null,
                "",
                1),
            NAMES);

    assertThat(Json.strings(restored.service("web").path("command")))
        .containsExactly("run", "--token-ttl", "5");
    assertThat(Json.stringMap(restored.service("web").path("environment")))
        .isEqualTo(Map.of("DB", "pg://u:rotated@old", "MAILER", "Old-Planted-1", "TOKEN_TTL", "7"));
    assertThat(Secrets.of(restored, NAMES).text("Old-Planted-1")).isEqualTo("(secret)");
  }
}
