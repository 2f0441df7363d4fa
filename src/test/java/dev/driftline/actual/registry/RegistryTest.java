package dev.driftline.actual.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.read.EngineReader;
import dev.driftline.base.Computer;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LabEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class RegistryTest {
  private static final Lab LAB = Lab.get();
  private static final String NAME = LAB.project("registry");
  private static final String OPEN = Lab.REGISTRY + "/" + NAME;
  private static final String PRIVATE = Lab.PRIVATE_REGISTRY + "/" + NAME;
  private static final String AUTH =
      Base64.getEncoder().encodeToString("lab:lab-password".getBytes(UTF_8));

  @TempDir Path home;
  private final Engine engine = LAB.engine("h2");
  private final List<String> progress = new ArrayList<>();

  @BeforeAll
  static void push(@TempDir Path folder) {
    LAB.sh(
        "h1",
        folder,
        """
        export DOCKER_CONFIG=$PWD/config
        mkdir config; echo '{"auths": {"%1$s": {"auth": "%4$s"}}}' >config/config.json
        for image in %2$s:1 %2$s:broken %3$s:1; do
          echo $image >file
          tar c file | docker import - $image
          docker push $image
          docker rmi $image
        done
        """
            .formatted(Lab.PRIVATE_REGISTRY, OPEN, PRIVATE, AUTH));
  }

  @AfterEach
  void close() {
    engine.close();
  }

  @AfterAll
  static void clean() {
    LAB.sh("h2", "docker rmi -f %s:1 %s:1".formatted(OPEN, PRIVATE));
  }

  @Test
  void pullsByTagAndByDigestWithProgress() {
    assumeDigests();
    Registry registry = new Registry(engine, LAB.computer(home));

    String digest = registry.digest(OPEN + ":1");
    registry.pull(OPEN + ":1", null, progress::add, () -> false);
    registry.pull(OPEN + ":absent@" + digest, null, progress::add, () -> false);

    assertThat(progress).contains("0 of 1 layers", "1 of 1 layers");
    assertThat(new EngineReader(engine).images(Set.of(OPEN + ":1")).get(OPEN + ":1").repoDigests())
        .containsExactly(OPEN + "@" + digest);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          auths                 | {"auths":{"HOST":{"auth":"AUTH"}}}                       |
          auths keyed by a URL  | {"auths":{"https://HOST/v1/":{"auth":"AUTH"}}}           |
          store                 | {"credsStore":"lab","auths":{"HOST":{}}}                 |
          helper beats store    | {"credsStore":"broken","credHelpers":{"HOST":"lab"}}     |
          variable beats helper | {"credHelpers":{"HOST":"broken"}}                        | {"auths":{"HOST":{"auth":"AUTH"}}}
          """)
  void pullsWithTheUsersLogin(String why, String config, String variable) throws IOException {
    Registry registry = registry(config, variable);

    registry.pull(PRIVATE + ":1", null, progress::add, () -> false);

    assertThat(new EngineReader(engine).images(Set.of(PRIVATE + ":1"))).hasSize(1);
    assumeDigests();
    assertThat(progress).contains("Digest: " + registry.digest(PRIVATE + ":1"));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          no login       | {}                                                          | docker login 10.77.0.1:5001
          wrong password | {"auths":{"HOST":{"username":"lab","password":"hunter2"}}}  | docker login 10.77.0.1:5001
          absent helper  | {"credsStore":"absent"}                                     | docker-credential-absent is not on PATH
          broken helper  | {"credsStore":"broken"}                                     | docker-credential-broken is not valid JSON
          broken config  | {"auths": hunter2}                                          | config.json is not valid JSON
          """)
  void saysWhyARegistryRefuses(String why, String config, String advice) throws IOException {
    Registry registry = registry(config, null);

    assertThatThrownBy(() -> registry.pull(PRIVATE + ":1", null, progress::add, () -> false))
        .hasMessageContainingAll("refused access", advice)
        .hasMessageNotContaining("hunter2");
    assumeDigests();
    assertThatThrownBy(() -> registry.digest(PRIVATE + ":1"))
        .hasMessageContainingAll("refused access", advice);
    assertThat(registry.digest(OPEN + ":1"))
        .as("a public image needs no login")
        .startsWith("sha256:");
  }

  @Test
  void saysThatATagIsMissing() {
    Registry registry = new Registry(engine, LAB.computer(home));

    assertThatThrownBy(() -> registry.pull(OPEN, null, progress::add, () -> false))
        .hasMessageStartingWith("The registry has no " + OPEN);
    assumeDigests();
    assertThatThrownBy(() -> registry.digest(OPEN + ":2"))
        .hasMessageStartingWith("The registry has no " + OPEN + ":2");
  }

  @Test
  void failsWhenAPullFailsAfterItsStatusWasSent() {
    LAB.sh(
        "h1",
        """
        cd registry/docker/registry/v2
        manifest=$(cut -d: -f2 repositories/%s/_manifests/tags/broken/current/link)
        layer=$(grep -oE '[0-9a-f]{64}' blobs/sha256/*/$manifest/data | tail -n 1)
        printf damage | dd of=$(echo blobs/sha256/*/$layer/data) bs=1 seek=20 conv=notrunc
        """
            .formatted(NAME));

    assertThatThrownBy(() ->
            new Registry(engine, LAB.computer(home))
                .pull(OPEN + ":broken", null, progress::add, () -> false))
        .isInstanceOfSatisfying(
            EngineException.class, failure -> assertThat(failure.status()).isEqualTo(200))
        .hasMessageContaining("could not get " + OPEN + ":broken");
  }

  private static void assumeDigests() {
    LabEngine.assumeDocker("it cannot ask a registry for a digest");
  }

  private Registry registry(String config, String variable) throws IOException {
    UnaryOperator<String> filled =
        text -> text.replace("HOST", Lab.PRIVATE_REGISTRY).replace("AUTH", AUTH);
    Files.writeString(
        Files.createDirectories(home.resolve(".docker")).resolve("config.json"),
        filled.apply(config));
    Lab.script(home.resolve("docker-credential-broken"), "echo hunter2");
    Lab.script(
        home.resolve("docker-credential-lab"),
        filled.apply(
            """
            read -r server
            [ "$1 $server" = "get HOST" ] && echo '{"Username":"lab","Secret":"lab-password"}'
            """));
    return new Registry(
        engine,
        new Computer(
            Map.of(
                "PATH",
                home.toString(),
                "DOCKER_AUTH_CONFIG",
                variable == null ? "" : filled.apply(variable)),
            home,
            home));
  }
}
