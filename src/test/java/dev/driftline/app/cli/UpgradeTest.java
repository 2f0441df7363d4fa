package dev.driftline.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Computer;
import dev.driftline.base.Json;
import dev.driftline.desired.git.Repo;
import dev.driftline.fleet.HostStack;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.RegistryProxy;
import dev.driftline.lab.ScriptedRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * {@code updates} and {@code upgrade}. Most stacks are never deployed, as only their files matter.
 */
@EngineTest
class UpgradeTest {
  @TempDir Path home;
  private final Lab lab = Lab.get();
  private ScriptedRegistry registry;

  @BeforeEach
  void start() throws IOException {
    registry = new ScriptedRegistry();
    Stream.of(
            "latest", "1.2", "1.2-alpine", "1.10", "1.10-alpine", "1.2-cb3ebc72d", "1.10-0a1b2c3d4")
        .forEach(tag -> registry.publish("app:" + tag));
  }

  @AfterEach
  void stop() throws IOException {
    registry.close();
  }

  /**
   * Each text has {@code [old>new]} where it must change, {@code ~} for a line's end and {@code
   * APP} for the repository.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              1.10        | `a: {image: 'APP:1.[2>10]'} # was 1.2~  b: {image: "APP:1.2"}`   | `` | `` | ``
              1.10        | `{b: {image: "APP:1.2"}, a: {image: "APP:1.[2>10]"}}`            | `` | `` | ``
              1.10        | `a:~    image: APP[>:1.10]`                                      | `` | `` | ``
              1.10        | `a: {image: "APP:${TAG:-1.[2>10]}"}`                             | `OTHER=1.2` | `` | ``
              1.10        | `a: {image: "APP:${TAG:-1.2}"}`                                  | `TAG=1.2~export TAG="1.[2>10]" # 1.2` | `` | ``
              1.10-alpine | `a: {image: "APP:${TAG}-alpine"}`                                | `TAG=1.[2>10]` | `` | ``
              1.10        | `a: {image: "${IMAGE}"}`                                         | `OTHER=1.2~V=1.[2>10]~IMAGE=APP:${V}` | `` | ``
              1.10        | `a: {image: "APP:${TAG}"}`                                       | `TAG=1.2` | `environment: {TAG: 1.[2>10]}` | ``
              1.10        | `a: {image: "APP:${TAG}"}`                                       | `` | `environment: {TAG: 1.2}, overrides: {h1: {environment: {TAG: '1.[2>10]'}}}` | ``
              1.10        | `a: {image: "APP:${TAG}"}~  b: {image: x, labels: {v: "${TAG}"}}` | `TAG=1.[2>10]` | `` | This also changes b of shop on h1.This changes more than an image in shop on h1: labels of b.
            1.10        | `a: {image: "APP:${TAG}", volumes: ["./${TAG}:/d"]}`             | `TAG=1.[2>10]` | `` | This changes more than an image in shop on h1: volumes of a.
            1.10        | `a: {image: "APP:${TAG}"}~  b: {image: "APP:${TAG}@[OLD>NEW]"}`  | `TAG=1.[2>10]` | `` | ``
            1.10        | `b: &base {image: "APP:1.[2>10]"}~  a: {<<: *base}`              | `` | `` | This also changes b of shop on h1.
              1.10        | `a: {image: "APP:1.[2>10]@[OLD>NEW]"}`                           | `` | `` | ``
              1.10        | `a: {image: "APP:${TAG}@[OLD>NEW]"}`                             | `TAG=1.[2>10]` | `` | ``
          1.10        | `a: {image: "APP:${TAG}"}`                                       | `TAG=1.[2>10]@[OLD>NEW]` | `` | ``
          1.10-alpine | `a: {image: "${IMAGE}"}`                                         | `IMAGE=APP:1.[2>10]-alpine@[OLD>ALPINE]` | `` | ``
          1.10-0a1b2c3d4 | `a: {image: "APP:${TAG}"}`                                    | `TAG=1.[2>10]-[cb3ebc72d>0a1b2c3d4]` | `` | ``
          """)
  void writesTheOnePlaceThatTheTagComesFrom(
      String tag, String services, String env, String keys, String caution) throws IOException {
    Map<String, String> files =
        Map.of(
            "shop/compose.yaml", "services:~  " + services + "~",
            "shop/.env", "\uFEFF" + env.replace("~", "\r\n"),
            "driftline.yaml",
                "version: 1~hosts: {h1: '"
                    + lab.url("h1")
                    + "'}~stacks: {shop: {path: shop, project: never-up, hosts: [h1], "
                    + keys
                    + "}}");
    Files.createDirectories(home.resolve("shop"));
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(home.resolve(file.getKey()), side(file.getValue(), "$1"));
    }

    CommandRun run =
        run("upgrade", "shop", "--service", "a", "--to", tag, "--yes", "--format", "json")
            .exiting(0);

    files.forEach(
        (file, text) -> assertThat(home.resolve(file)).content(UTF_8).isEqualTo(side(text, "$2")));
    assertThat(String.join("", Json.strings(run.json().path("cautions")))).isEqualTo(caution);
    assertThat(run.out()).doesNotContain("(secret)");
  }

  @Test
  void namesTheOtherHostsAndStacksOfALineAndWritesNothingUnlessItCan() throws IOException {
    Repo.run(
        home,
        home,
        side(
            "mkdir shop wiki; echo TAG=1.2 >shared.env; for s in shop wiki; do ln -s ../shared.env $s/.env; echo 'services: {a: {image: \"APP:${TAG}\"}}' >$s/compose.yaml; done",
            ""));
    workspace(
        "stacks: {shop: {path: shop, project: never-up, hosts: [h1, h2]}, wiki: {path: wiki, project: never-up-2, hosts: [h2]}}");
    registry.publish("app:2.0", "'created': ''", "linux/s390x");

    assertThat(upgrade("1.10", "--host", "h1", "--dry-run").exiting(0).err())
        .contains("also changes a of shop on h2.", "also changes a of wiki on h2.");
    assertThat(upgrade("1.10").exiting(2).err()).contains("Add --yes");
    assertThat(upgrade("9.9", "--yes").exiting(2).err()).contains("The registry has no");
    assertThat(upgrade("2.0", "--yes").exiting(2).err()).contains("has no image for linux/");
    assertThat(upgrade("1.10\nX=1", "--yes").exiting(2).err())
        .contains("Not a valid image reference");
    assertThat(home.resolve("shared.env")).hasContent("TAG=1.2");
  }

  @Test
  void givesAGitSourceAPatchOrACommitAndPushesOnlyWhenAsked() throws IOException {
    Repo repo = new Repo(home, "infra");
    repo.commit("First", side("echo 'services: {a: {image: \"APP:1.2\"}}' >compose.yaml", ""));
    workspace(
        "sources: {infra: {git: infra, ref: main}}\nstacks: {shop: {source: infra, project: never-up, hosts: [h1, h2]}}");

    assertThat(upgrade("1.10", "--yes").exiting(2).err()).contains("--patch FILE");
    upgrade("1.10", "--patch", "new.patch").exiting(0);
    assertThat(repo.sh("git apply ../new.patch; cat compose.yaml; git checkout -q ."))
        .contains("app:1.10");

    String told = upgrade("1.10", "--branch", "mine").exiting(0).err();
    assertThat(repo.sh("git branch --list mine")).isEmpty();
    assertThat(repo.sh(told.substring(told.indexOf("git fetch")).strip() + " -q; git show mine"))
        .contains("Upgrade a in shop to", "+services");

    upgrade("1.10", "--branch", "pushed", "--push", "--yes").exiting(0);
    assertThat(repo.sh("git show pushed:compose.yaml; git rev-list --count pushed"))
        .contains("app:1.10")
        .endsWith("2");
    assertThat(upgrade("1.10-alpine", "--branch", "pushed", "--push", "--yes").exiting(2).err())
        .contains("has other commits");
    assertThat(upgrade("1.10", "--branch", "main", "--push", "--yes").exiting(2).err())
        .contains("is checked out");
    assertThat(repo.sh("git show main:compose.yaml")).contains("app:1.2");
  }

  @Test
  void writesFilesThatOnlyTheHostHas() throws IOException {
    String compose = side("services: {a: {image: 'APP:${TAG}'}}", "");
    try (HostStack stack = new HostStack(home, "h2", compose).write(".env", "TAG=1.2\n")) {
      String hosts = "version: 1\nhosts: {h2: '" + lab.url("h2") + "'}\n";
      stack.workspace(
          hosts + "stacks: {shop: {hosts: [h2], project: @P, host_path: /srv/host/@P}}");
      upgrade("1.10", "--yes").exiting(0);
      assertThat(stack.file(".env")).hasContent("TAG=1.10");

      Files.writeString(
          Files.createDirectories(home.resolve("shop")).resolve("compose.yaml"), compose);
      stack.workspace(
          hosts
              + "stacks: {shop: {hosts: [h2], project: @P, path: shop, remote_dir: /srv/host/@P}}");
      upgrade("1.2", "--yes").exiting(0);
      assertThat(stack.file(".env")).hasContent("TAG=1.2");
      assertThat(home.resolve("shop/.env")).doesNotExist();
    }
  }

  @Test
  void checksARegistryThatNeedsALoginAndKeepsTheResult() throws IOException {
    String repository = Lab.PRIVATE_REGISTRY + "/@P";
    try (TestStack stack =
            new TestStack(
                    home, "services: {a: {image: '" + repository + ":1.0', network_mode: none}}")
                .with("updates: {a: {skip: ['1.2']}}");
        RegistryProxy proxy = new RegistryProxy(Lab.PRIVATE_REGISTRY)) {
      Path login = Files.createDirectories(home.resolve(".docker")).resolve("config.json");
      Files.writeString(
          login,
          "{\"auths\": {\"%s\": {\"auth\": \"%s\"}}}"
              .formatted(
                  Lab.PRIVATE_REGISTRY,
                  Base64.getEncoder().encodeToString("lab:lab-password".getBytes(UTF_8))));
      stack.sh(
          "export DOCKER_CONFIG=../.docker\n"
              + Stream.of("1.0", "1.1", "1.2")
                  .map(tag ->
                      RegistryProxy.publish(
                          1, repository.replace("@P", "$P") + ":" + tag, "USER " + tag.charAt(2)))
                  .collect(Collectors.joining())
              + "docker-compose up -d");
      stack.workspaceFile();
      Computer computer = proxy.on(stack.computer());

      JsonNode update =
          CommandRun.of(computer, "updates", "--format", "json").exiting(1).json().at("/updates/0");
      assertThat(
              Stream.of("running", "digest", "minor", "error")
                  .map(key -> update.path(key).asText()))
          .containsExactly("1.0", "null", "1.1", "null");
      assertThat(
              CommandRun.of(
                      computer, "upgrade", stack.name, "--service", "a", "--to", "1.1", "--dry-run")
                  .exiting(0)
                  .out())
          .contains("root -> 1", "May break", "0 B to download");

      Files.delete(login);
      assertThat(CommandRun.of(computer, "updates", "--offline").exiting(1).out())
          .contains("available", "built under a minute ago");
      assertThat(CommandRun.of(computer, "status", stack.name).exiting(0).out())
          .contains("Update available");
      assertThat(CommandRun.of(computer, "updates").exiting(2).out())
          .contains("unknown", "docker login " + Lab.PRIVATE_REGISTRY);
      assertThat(CommandRun.of(computer, "status", stack.name, "--check-updates").exiting(0).out())
          .contains("Could not check")
          .doesNotContain("Update available");
    }
  }

  @Test
  void aCheckedStackThatPullsNothingIsNotUnknownOffline() {
    try (TestStack stack = new TestStack(home, "services: {a: {build: .}}")) {
      stack.write("Dockerfile", "FROM lab/app:1").workspaceFile();
      CommandRun.of(stack.computer(), "updates", "--offline").exiting(2);

      String asked = CommandRun.of(stack.computer(), "updates").exiting(0).out();

      assertThat(CommandRun.of(stack.computer(), "updates", "--offline").exiting(0).out())
          .isEqualTo(asked)
          .contains("No service pulls an image");
      CommandRun.of(stack.computer(), "updates", "--offline", "--service", "typo").exiting(2);
    }
  }

  private String side(String text, String group) {
    return text.replaceAll("\\[([\\w:.]*)>([\\w:.]*)]", group)
        .replace("~", "\n")
        .replace("APP", registry.domain() + "/app")
        .replace("OLD", registry.publish("app:1.2"))
        .replace("ALPINE", registry.publish("app:1.10-alpine"))
        .replace("NEW", registry.publish("app:1.10"));
  }

  private void workspace(String rest) throws IOException {
    Files.writeString(
        home.resolve("driftline.yaml"),
        "version: 1\nhosts: {h1: '%s', h2: '%s'}\n%s\n"
            .formatted(lab.url("h1"), lab.url("h2"), rest));
  }

  private CommandRun upgrade(String tag, String... options) {
    return run(
        Stream.concat(
                Stream.of("upgrade", "shop", "--service", "a", "--to", tag), Stream.of(options))
            .toArray(String[]::new));
  }

  private CommandRun run(String... arguments) {
    return CommandRun.of(lab.computer(home), arguments);
  }
}
