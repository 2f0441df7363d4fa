package dev.driftline.base;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.registry.Credentials;
import dev.driftline.desired.git.Remote;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SecretTest {
  @Test
  void printsAsAMaskInsideOtherValues() {
    Secret secret = new Secret("hunter2");

    assertThat(Map.of("key", secret)).hasToString("{key=(secret)}");
    assertThat(secret.reveal()).isEqualTo("hunter2");
  }

  @Test
  void aRegistryLoginShowsOnlyWhenRevealed(@TempDir Path home) {
    String config = "{\"auths\": {\"r.test\": {\"username\": \"ann\", \"password\": \"hunter2\"}}}";
    Credentials found =
        Credentials.find("r.test", new Computer(Map.of("DOCKER_AUTH_CONFIG", config), home, home));

    assertThat(found.toString()).doesNotContain("hunter2");
    assertThat(found.login().path("password").asText()).isEqualTo("hunter2");
  }

  @Test
  void aRepositoryPrintsWithoutItsLogin() {
    assertThat(new Remote("https://ann:hunter2@git.test/a.git").toString())
        .contains("git.test")
        .doesNotContain("hunter2");
  }
}
