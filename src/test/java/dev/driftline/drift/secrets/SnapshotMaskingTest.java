package dev.driftline.drift.secrets;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.LiveHost;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.load.ComposeLoader;
import dev.driftline.desired.compose.load.Requests;
import dev.driftline.desired.source.FolderFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotMaskingTest {
  private final Secrets secrets = new Secrets(new SecretNames(List.of()));
  @TempDir Path folder;

  @Test
  void masksAHostnameAmongTheNetworkNamesButNotTheServiceItself() throws IOException {
    load("services: {postgres: {image: app, hostname: 'db-${TOKEN}'}}");
    secrets.learn("postgres");

    JsonNode json =
        masked(
            """
            {"Id": "1", "Name": "/db", "Config": {"Hostname": "db-CANARY-1", "Labels": {"com.docker.compose.service": "postgres"}},
             "NetworkSettings": {"Networks": {"n": {"Aliases": ["db-CANARY-1"], "DNSNames": ["postgres", "db-CANARY-1"]}}}}
            """);

    assertThat(json.toString()).doesNotContain("CANARY");
    assertThat(secrets.text("Nothing answers to db-canary-1")).endsWith("db-(secret)");
    assertThat(Json.strings(json.at("/NetworkSettings/Networks/n/DNSNames")))
        .containsExactly("postgres", "db-(secret)");
    assertThat(List.of("db-canary-1", "cache"))
        .filteredOn(secrets::isInNetworkName)
        .containsExactly("db-canary-1");
  }

  @Test
  void masksTheEnvironmentOfAMemberThatNoReportCovers() throws IOException {
    JsonNode json =
        masked(
            """
            {"Id": "1", "Name": "/shop-debug-1",
             "Config": {"Env": ["DB=CANARY-2", "NVIDIA_VISIBLE_DEVICES=0"], "Labels": {"com.docker.compose.project": "shop"}}}
            """);

    assertThat(Json.strings(json.at("/Config/Env")))
        .containsExactly("DB=(secret)", "NVIDIA_VISIBLE_DEVICES=0");
  }

  @Test
  void takesAnEarlierVersionOfASecretConfigForSecret() throws IOException {
    load(
        "{services: {a: {image: app, configs: [site]}}, configs: {site: {content: 'use ${TOKEN}'}}}");

    assertThat(List.of("shop_site", "shop_site-1a2b", "shop_banner"))
        .filteredOn(secrets::isSecretConfig)
        .containsExactly("shop_site", "shop_site-1a2b");
  }

  private void load(String compose) throws IOException {
    Files.writeString(folder.resolve("compose.yaml"), compose);
    secrets.learn(
        ComposeLoader.load(
            Requests.local(folder, "shop", Map.of("TOKEN", "CANARY-1")), new FolderFiles()));
  }

  private JsonNode masked(String inspected) throws IOException {
    Inventory inventory =
        new Inventory(
            "1.47",
            Json.object(),
            false,
            false,
            List.of(new Container(Json.parse(inspected))),
            List.of(),
            List.of());
    return new SnapshotMasking(secrets)
        .host(new LiveHost(inventory, Map.of(), Map.of()))
        .inventory()
        .containers()
        .getFirst()
        .json();
  }
}
