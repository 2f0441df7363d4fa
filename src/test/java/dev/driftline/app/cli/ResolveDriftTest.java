package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code keep}, {@code ignore}, {@code hold} and {@code adopt}, as a script would use them. */
@EngineTest
class ResolveDriftTest {
  private static final String COMPOSE =
      "services:\n  web:\n    image: lab/app:1\n    environment: {MODE: safe, OTHER: one}\n";
  private static final String MODE = "web.environment.MODE";

  @TempDir Path home;
  private TestStack stack;

  @AfterEach
  void clean() {
    stack.close();
  }

  @Test
  void aHoldOutlastsASyncAndThenExpires() throws IOException {
    Path workspace = hotfixed();
    String original = Files.readString(workspace);
    assertThat(
            run("hold", stack.name, MODE + "X", "--reason", "r", "--until", "4h").exiting(2).err())
        .contains("Did you mean");
    assertThat(run("hold", stack.name, MODE, "--until", "4h").exiting(2).err())
        .contains("needs a reason");
    assertThat(
            run("hold", stack.name, MODE, "--reason", "r", "--until", "2020-01-01T00:00Z")
                .exiting(2)
                .err())
        .contains("future");
    assertThat(workspace).hasContent(original);

    run("hold", stack.name, MODE, "--reason", "Incident 42", "--until", "3d").exiting(0);
    JsonNode note =
        run("status", stack.name, "--format", "json").exiting(0).json().at("/stacks/0/findings/0");
    assertThat(note.path("level").asText()).isEqualTo("note");
    assertThat(note.path("message").asText()).contains("days left): Incident 42.");

    stack.edit("OTHER: one", "OTHER: two");
    run("sync", stack.name, "--yes").exiting(0);
    assertThat(stack.inspect("web-1", "{{.Config.Env}}")).contains("MODE=debug", "OTHER=two");

    Files.writeString(
        workspace, Files.readString(workspace).replaceFirst("until: \"\\d{4}", "until: \"2020"));
    assertThat(run("status", stack.name).exiting(1).out()).contains("The hold expired at 2020");
    run("sync", stack.name, "--yes").exiting(0);
    assertThat(stack.inspect("web-1", "{{.Config.Env}}")).contains("MODE=safe");
    run("hold", stack.name, MODE, "--lift").exiting(0);
    assertThat(workspace).hasContent(original);
  }

  @Test
  void aHeldReplicaCountIsANote() {
    stack = new TestStack(home, COMPOSE);
    stack.sh("docker-compose up -d --scale web=2");
    stack.workspaceFile();
    run("hold", stack.name, "web.replicas", "--reason", "Sale", "--until", "1h").exiting(0);
    assertThat(run("status", stack.name, "--format", "json").exiting(0).out())
        .contains("the host has 2. Held until");
    run("sync", stack.name, "--yes").exiting(0);
    assertThat(stack.containers()).hasSize(2);
  }

  @Test
  void aHeldFileOutlastsARedeploy() throws IOException {
    Path remote = home.resolve("remote");
    stack =
        new TestStack(home, COMPOSE + "    volumes: ['./app.conf:/app.conf:ro']\n")
            .write("app.conf", "declared")
            .with("mounted_files: [app.conf]")
            .with("remote_dir: '" + remote + "'");
    stack.assertSyncs();
    Files.writeString(remote.resolve("app.conf"), "hotfix");
    String field = "web.volumes./app.conf.content";
    assertThat(run("keep", stack.name, field).exiting(2).err()).contains("content of a file");
    run("hold", stack.name, field, "--reason", "Outage", "--until", "1h").exiting(0);
    run("redeploy", stack.name, "--yes").exiting(0);
    assertThat(remote.resolve("app.conf")).hasContent("hotfix");
    assertThat(run("status", stack.name, "--format", "json").exiting(0).out())
        .contains("left): Outage.");
  }

  @Test
  void aFieldIsIgnoredAndThenKept() {
    hotfixed();
    run("ignore", stack.name, MODE).exiting(0);
    run("status", stack.name).exiting(0);
    run("ignore", stack.name, MODE, "--lift").exiting(0);
    assertThat(run("keep", stack.name, MODE).exiting(2).out())
        .contains("compose.yaml:4", "+    environment: {MODE: debug");
    CommandRun.typing("n\n", stack.computer(), "keep", stack.name, MODE).exiting(1);
    run("status", stack.name).exiting(1);
    assertThat(
            run("keep", stack.name, MODE, "--yes", "--format", "json")
                .exiting(0)
                .json()
                .path("written")
                .asBoolean())
        .isTrue();
    run("status", stack.name).exiting(0);
  }

  @Test
  void aHandStartedContainerIsAdoptedWithItsDataAndWithoutItsSecrets() throws IOException {
    stack = new TestStack(home, COMPOSE);
    stack.workspaceFile();
    String name = stack.name + "-box";
    stack.sh(
        """
        docker run -d --name $P-box --restart unless-stopped -v /anonymous -v $P-data:/named -P \\
          -e 'PRICE=$5' -e "DB_PASSWORD=it's \\$a \\"b\\"" -e URL=db://u:hunter-two@db lab/app:1
        docker exec $P-box sh -c 'echo one >/anonymous/f; echo two >/named/f'
        """);
    String before = stack.inspect("box", "{{.Id}} {{.State.StartedAt}}");
    assertThat(run("adopt", name, "--dir", stack.name).exiting(2).err())
        .contains("overwrites nothing");
    run("adopt", name, "--dry-run").exiting(0);
    assertThat(home.resolve(name)).doesNotExist();

    CommandRun adopted = run("adopt", name).exiting(0);
    assertThat(adopted.out() + adopted.err())
        .contains("has no Compose labels", "cannot say what " + name + ".ports")
        .doesNotContain("hunter-two");
    assertThat(home.resolve(name + "/compose.yaml"))
        .content()
        .isEqualTo(
            """
            name: @P-box
            services:
              @P-box:
                image: lab/app:1
                container_name: @P-box
                restart: unless-stopped
                environment:
                  DB_PASSWORD: ${DB_PASSWORD:?}
                  PRICE: $$5
                  URL: ${URL_SECRET:?}
                network_mode: bridge
                volumes:
                  - @P-data:/named
                  - /anonymous
            volumes:
              @P-data:
                external: true
            """
                .replace("@P", stack.name));
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(home.resolve(name + "/.env"))))
        .isEqualTo("rw-------");
    assertThat(stack.sh("cd ../$P-box; docker-compose config --environment"))
        .contains("DB_PASSWORD=it's $a \"b\"");
    run("sync", name, "--yes").exiting(0);
    assertThat(stack.inspect("box", "{{.Id}} {{.State.StartedAt}}")).isEqualTo(before);
    assertThat(run("adopt", name, "--name", "again").exiting(2).err())
        .contains("already belongs to a stack");

    run("redeploy", name, "--yes").exiting(0);
    assertThat(stack.inspect("box", "{{.Id}} {{.State.StartedAt}}")).isNotEqualTo(before);
    assertThat(stack.sh("cd ../$P-box; docker-compose exec -T $P-box cat /anonymous/f /named/f"))
        .isEqualTo("one\ntwo");
    assertThat(stack.inspect("box", "{{.HostConfig.PublishAllPorts}}")).isEqualTo("true");
  }

  @Test
  void aContainerThatVanishesWhenItStopsIsNotAdopted() {
    stack = new TestStack(home, COMPOSE);
    stack.workspaceFile();
    stack.sh("docker run -d --rm --name $P-box lab/app:1");
    assertThat(run("adopt", stack.name + "-box").exiting(2).err())
        .contains("was started with --rm");
  }

  private Path hotfixed() {
    stack =
        new TestStack(home, COMPOSE.replace("safe", "debug")).up().write("compose.yaml", COMPOSE);
    return stack.workspaceFile();
  }

  private CommandRun run(String... arguments) {
    return CommandRun.of(stack.computer(), arguments);
  }
}
