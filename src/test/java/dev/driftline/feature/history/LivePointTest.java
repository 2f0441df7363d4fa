package dev.driftline.feature.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.compose.model.VariableUse;
import dev.driftline.desired.source.FolderFiles;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.secrets.LiveSecrets;
import dev.driftline.drift.secrets.SecretNames;
import dev.driftline.drift.secrets.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is stored of a service that only a host has, and what comes back. */
class LivePointTest {
  private static final SecretNames NAMES = new SecretNames(List.of());

  @TempDir Path home;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          a plain value            | environment: {MODE: old}                        | environment: {MODE: new}                         | environment: {MODE: old}
          a rotated variable       | environment: {ARG: oldplanted}                  | environment: {ARG: '${DB_PASSWORD}'}             | environment: {ARG: nowplanted}
          a rotated URL            | environment: {DB: 'pg://a:oldplanted@db/old'}   | environment: {DB: 'pg://a:${DB_PASSWORD}@db/x'}  | environment: {DB: 'pg://a:nowplanted@db/old'}
          a secret in no set place | environment: {ARG: 'as oldplanted'}             | environment: {ARG: 'with ${DB_PASSWORD}'}        | environment: {ARG: 'with nowplanted'}
          the same secret          | environment: {ARG: 'as nowplanted'}             | environment: {ARG: 'with ${DB_PASSWORD}'}        | environment: {ARG: 'as nowplanted'}
          a secret that moved      | environment: {OLD: nowplanted}                  | environment: {NEW: '${DB_PASSWORD}'}             | environment: {OLD: nowplanted}
          a secret no longer used  | environment: {OLD: nowplanted}                  | user: nobody                                     | environment: {OLD: nowplanted}
          a suspect value          | environment: {ARG: Xk4planted9}                 | environment: {ARG: none}                         | environment: {ARG: none}
          a build's ID             | environment: {BUILD: a1b2c3d4e5}                | environment: {BUILD: f6a7b8c9d0}                 | environment: {BUILD: a1b2c3d4e5}
          a password flag          | command: [old, --password, oldplanted]          | command: [new, -v, --password, '${DB_PASSWORD}'] | command: [old, --password, nowplanted]
          a bare argument          | command: [old, oldplanted]                      | command: [new, -v, '${DB_PASSWORD}']             | command: [new, -v, nowplanted]
          a label                  | labels: {auth: oldplanted, tier: old}           | labels: {auth: nowplanted}                       | labels: {auth: nowplanted, tier: old}
          """)
  void storesNoSecretAndRestoresTheRest(String name, String live, String declared, String restored)
      throws IOException {
    Project present = load(declared);
    ObjectNode model = load(live).model();
    List<VariableUse> secrets =
        LiveSecrets.in(model, present, present, Secrets.of(present, NAMES), NAMES);

    RestorePoint point =
        RestorePoint.ofLive(
            present.with(model, Recalled.byHostPath(present, model), secrets),
            StackConfig.ModeName.COMPOSE,
            NAMES,
            present);

    assertThat(Json.compact(point.json())).doesNotContain("planted");
    assertThat(point.restore(present, NAMES).model()).isEqualTo(load(restored).model());
  }

  private Project load(String attributes) throws IOException {
    Files.writeString(
        home.resolve("compose.yaml"), "services: {web: {image: app, " + attributes + "}}");
    return ComposeLoader.load(
        Requests.local(home, "shop", Map.of("DB_PASSWORD", "nowplanted")), new FolderFiles());
  }
}
