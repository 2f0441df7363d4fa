package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import dev.driftline.base.process.Programs;
import dev.driftline.desired.git.Repo;
import dev.driftline.fleet.GitStack;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class SourceCommandsTest {
  private static final String COMPOSE =
      "services: {a: {image: 'lab/app:1', network_mode: none, environment: {MODE: one}}}";

  @TempDir Path home;
  private GitStack stack;

  @BeforeEach
  void create() {
    stack = new GitStack(home);
  }

  @AfterEach
  void clean() {
    stack.close();
  }

  @Test
  void runsARepositorysCommandOnlyWhileItIsApproved() throws IOException {
    stack.commit("First", COMPOSE);
    Path ran = home.resolve("ran");
    String command = "touch " + ran + "; cat compose.yaml";
    stack.repo.commit(
        "Flux",
        "echo '{version: 1, commandUpdated: {generators: [{command: \""
            + command
            + "\"}]}}' >.flux.yaml");
    stack.sh("git branch request");

    JsonNode waiting =
        Json.parse(run(2, "status", stack.name, "--format", "json"))
            .at("/stacks/0/awaiting_approval/0");
    assertThat(waiting.path("command").asText()).isEqualTo(command);
    assertThat(run(2, "approve")).contains(command, "Nothing was approved");
    assertThat(run(0, "approve", "--list")).contains(command, "1 awaiting approval, 0 approved.");
    run(0, "approve", "--id", waiting.path("id").asText());
    assertThat(ran).doesNotExist();

    assertThat(run(0, "explain", "source", stack.name))
        .contains("# a: generator `" + command + "`", "MODE: one");
    assertThat(ran).exists();
    assertThat(run(2, "status", "--ref", "request")).contains("is not approved");
    stack.repo.commit("Another command", "sed -i 's/; cat/ \\&\\& cat/' .flux.yaml");
    assertThat(run(2, "status")).contains("is not approved");
    stack.repo.commit("Back", "git checkout HEAD~ .flux.yaml");
    run(1, "status");
    run(0, "approve", "--revoke", waiting.path("id").asText());
    run(2, "status");
    run(1, "status", "--allow-commands");
  }

  @Test
  void showsTheCommitPreviewsARefAndWritesTheEnvFile() throws IOException {
    String first = stack.commit("First", COMPOSE.replace(": one", ": '${MODE}'"));
    stack.sh("MODE=CANARY-1 docker-compose -p $P up -d");
    assertThat(run(2, "status"))
        .contains("main@" + first.substring(0, 7), "driftline write-env " + stack.name);
    assertThat(run(2, "write-env", stack.name)).contains("has no overlay");
    stack.with("overlay: private");
    assertThat(run(0, "write-env", stack.name))
        .contains("1 variable: MODE")
        .doesNotContain("CANARY");
    run(0, "status");

    stack.sh("git checkout -qb request");
    String request = stack.commit("Request", COMPOSE);
    assertThat(run(2, "status", "--offline", "--ref", "request"))
        .contains("has not been fetched yet");
    assertThat(run(1, "diff", "--ref", "request"))
        .contains(
            "request@" + request.substring(0, 7),
            "Its line last changed in " + request.substring(0, 7));
    assertThat(
            Json.parse(run(1, "plan", "--ref", "infra=request", "--format", "json"))
                .at("/stacks/0/git/drifted_fields/0/cause")
                .asText())
        .isEqualTo("file");
    assertThat(run(2, "sync", "--yes", "--ref", "request")).contains("--ref only previews");
    assertThat(run(2, "status", "--ref", "infr=request")).contains("Did you mean \"infra\"?");
    run(0, "status", "--offline");
  }

  @Test
  void loadsNoJavaFxClassAndJGitOnlyForAStackInGit() throws IOException {
    stack.commit("First", COMPOSE);
    Files.writeString(
        stack.workspaceFile(), "  plain: {path: infra, hosts: [h1]}\n", StandardOpenOption.APPEND);
    Function<String, String> loaded =
        name -> {
          List<String> logging = List.of("-Xlog:class+load:file=" + name + ".log");
          ProcessBuilder status = ProductProcess.of(stack.computer(), logging, "status", name);
          assertThat(Programs.run(status, "", Duration.ofMinutes(2)).output())
              .contains("1 missing");
          return Repo.run(
              home,
              home,
              "grep -oE ' (org.eclipse.jgit|javafx|dev.driftline)\\.' " + name + ".log | sort -u");
        };

    assertThat(loaded.apply("plain")).contains("dev.driftline").doesNotContain("jgit", "javafx");
    assertThat(loaded.apply(stack.name)).contains("jgit").doesNotContain("javafx");
  }

  /** Returns both of its outputs. */
  private String run(int exitCode, String... arguments) {
    stack.workspaceFile();
    CommandRun run = CommandRun.of(stack.computer(), arguments);
    assertThat(run.exitCode()).as(run.out() + run.err()).isEqualTo(exitCode);
    return run.out() + run.err();
  }
}
