package dev.driftline.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.compose.ComposeLoader;
import dev.driftline.compose.Project;
import dev.driftline.compose.Requests;
import dev.driftline.model.Json;
import dev.driftline.secrets.SecretNames;
import dev.driftline.source.FolderFiles;
import dev.driftline.workspace.StackConfig;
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
              RestorePoint.of(load(attributes, top, old, 1), StackConfig.Mode.COMPOSE, NAMES)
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
        RestorePoint.of(load(then, null, "old-planted", 1), StackConfig.Mode.COMPOSE, NAMES);
    Project present = load(now.replace("%s", "new-planted"), null, "", 1);

    assertThatThrownBy(() -> point.restore(present, NAMES))
        .hasMessageContaining(named)
        .hasMessageNotContaining("planted");
  }

  @Test
  void aWordThatHeldThePasswordByChanceSurvivesItsRotation() throws IOException {
    String attributes = "environment: {PASSWORD: %s}, working_dir: /var/lib/postgresql";
    RestorePoint point =
        RestorePoint.of(load(attributes, null, "postgres", 1), StackConfig.Mode.COMPOSE, NAMES);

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
    return ComposeLoader.load(Requests.onDesk(folder, "shop", Map.of()), new FolderFiles());
  }
}
