package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands from end to end: their exit codes, their JSON, and what they do to real engines. */
@EngineTest
class CommandsOnEnginesTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: lab/app:1
          command: [sleep, "600"]
          stop_grace_period: 0s
          network_mode: none
          environment: {MODE: safe, API_TOKEN: hunter2-hunter2}
      """;

  private final Lab lab = Lab.get();
  private final String stack = lab.project("cli");
  private final List<String> hosts = new ArrayList<>();
  @TempDir Path folder;

  @AfterEach
  void clean() {
    hosts.forEach(host -> lab.clean(host, stack));
  }

  @Test
  void readsDriftAndSyncsOnlyWithConsent() throws IOException {
    deploy(COMPOSE, "h1");
    assertThat(run("sync", stack).exiting(0).out()).contains("Plan: no changes.");
    String before = containers("h1");
    edit(COMPOSE.replace("safe", "fast").replace("hunter2-hunter2", "hunter2-changed"));

    JsonNode report = run("status", stack, "--format", "json").exiting(1).json();
    assertThat(report.at("/hosts/0/state").asText()).isEqualTo("reachable");
    assertThat(report.at("/stacks/0/sync").asText()).isEqualTo("drifted");
    assertThat(report.at("/stacks/0/findings"))
        .map(finding ->
            cells(
                finding, "kind", "level", "service", "field", "desired", "actual", "remedy",
                "line"))
        .contains("changed drift web environment.MODE fast safe recreate 7");
    assertThat(run("diff", stack).exiting(1).out())
        .containsPattern("environment.MODE +fast +safe +recreate +compose.yaml:7");
    assertThat(run("plan", stack, "--format", "json").exiting(1).json().at("/stacks/0/operations"))
        .map(operation -> cells(operation, "action", "target"))
        .containsExactly("recreate " + stack + "-web-1");

    assertThat(run("sync", stack).exiting(2).err()).contains("--yes");
    CommandRun.typing("n\n", lab.computer(folder), "sync", stack).exiting(1);
    assertThat(containers("h1")).isEqualTo(before);

    CommandRun synced = CommandRun.typing("y\n", lab.computer(folder), "sync", stack).exiting(0);
    assertThat(synced.err()).contains("Apply this plan?", "[1/1] done");
    assertThat(lab.sh("h1", "docker exec " + stack + "-web-1 sh -c 'echo $MODE'"))
        .isEqualTo("fast");
    run("status", stack).exiting(0);
  }

  @Test
  void leavesAnOrphanUntilPrunedAndRedeploysOnRequest() throws IOException {
    deploy(COMPOSE + COMPOSE.replace("services:\n", "").replace("web", "old"), "h1");
    edit(COMPOSE);

    assertThat(run("sync", stack, "--yes").exiting(1).out()).contains("Left alone:", "--prune");
    JsonNode pruned = run("sync", stack, "--yes", "--prune", "--format", "json").exiting(0).json();
    assertThat(cells(pruned.at("/stacks/0"), "sync", "succeeded")).isEqualTo("in-sync true");
    assertThat(cells(pruned.at("/stacks/0/operations/0"), "action", "state"))
        .isEqualTo("remove done");

    String before = containers("h1");
    run("redeploy", stack, "--service", "web", "--yes").exiting(0);
    assertThat(containers("h1")).hasLineCount(1).isNotEqualTo(before);
  }

  @Test
  void aFailureSparesTheNextHost() throws IOException {
    deploy(COMPOSE, "h1", "h2");
    String before = containers("h1") + containers("h2");
    edit(COMPOSE.replace("sleep", "no-such-program"));

    assertThat(run("sync", stack, "--yes").exiting(1).out())
        .contains("Failed", "Not started, as " + stack + " on h1 failed.");
    assertThat(containers("h1") + containers("h2")).isEqualTo(before);
  }

  @Test
  void aSnapshotStandsInForTheHostsAndADeadHostIsUnknown() throws IOException {
    deploy(COMPOSE, "h1");
    Files.writeString(folder.resolve("then.json"), run("snapshot", stack).exiting(0).out());
    Path workspace = folder.resolve("driftline.yaml");
    Files.writeString(
        workspace,
        Files.readString(workspace).replace(lab.url("h1"), "unix://" + folder + "/none.sock"));

    run("status", stack, "--snapshot", "then.json").exiting(0);
    for (String command : List.of("status", "diff", "plan", "sync", "snapshot")) {
      CommandRun run = run(command, stack).exiting(2);
      assertThat(run.out() + run.err()).as(command).contains("none.sock");
    }
    assertThat(run("status", stack + "x").exiting(2).err()).contains("Did you mean \"" + stack);
  }

  @Test
  void onlyDeclaredStacksAndHostsDecideTheExitCode() throws IOException {
    deploy(COMPOSE, "h1");
    Files.writeString(
        folder.resolve("driftline.yaml"),
        "hosts: {h1: '%s', dead: 'unix://%s/none.sock'}".formatted(lab.url("h1"), folder));

    assertThat(run("status", "--host", "h1").exiting(0).out())
        .containsPattern(stack + " +h1 +- Unmanaged");
    run("status").exiting(2);
    assertThat(run("plan").exiting(2).err()).contains("host dead");

    Files.delete(folder.resolve("driftline.yaml"));
    CommandRun bare = run("status", stack).exiting(0);
    assertThat(bare.out()).containsPattern(stack + " +local +. In sync");
    assertThat(bare.err()).contains("There is no workspace");
  }

  @Test
  void aSignalUndoesTheStepUnderWayOverSshWithoutJavaFx() throws Exception {
    deploy(COMPOSE, "h1");
    String before = containers("h1");
    edit(COMPOSE + "    healthcheck: {test: [CMD, 'false'], start_period: 10m}\n");
    Path workspace = folder.resolve("driftline.yaml");
    Files.writeString(
        workspace, Files.readString(workspace).replace(lab.url("h1"), lab.sshUrl("h1")));
    Path classes = folder.resolve("classes.log");
    Path output = folder.resolve("output.log");
    Process sync =
        ProductProcess.of(
                lab.computer(folder),
                List.of("-Xlog:class+load:file=" + classes),
                "sync",
                stack,
                "--yes")
            .redirectOutput(output.toFile())
            .start();
    try {
      lab.sh(
          "h1",
          "until docker ps -f name=%s | grep -q starting; do sleep 0.3; done".formatted(stack));
      sync.destroy();

      assertThat(sync.waitFor(Duration.ofMinutes(2))).isTrue();
      assertThat(sync.exitValue()).as(Files.readString(output)).isEqualTo(1);
    } finally {
      sync.destroyForcibly();
    }
    assertThat(containers("h1")).isEqualTo(before);
    assertThat(Files.readAllLines(classes))
        .anyMatch(line -> line.contains("] dev.driftline.app.cli.sync.SyncRun "))
        .noneMatch(line -> line.contains("] javafx."));
  }

  private void deploy(String compose, String... on) throws IOException {
    hosts.addAll(List.of(on));
    edit(compose);
    ObjectNode workspace = Json.object().put("version", 1);
    ObjectNode addresses = workspace.putObject("hosts");
    workspace.putObject("stacks").putObject(stack).put("path", ".").set("hosts", Json.array(hosts));
    for (String host : on) {
      addresses.put(host, lab.url(host));
      lab.sh(host, folder, "docker-compose -p " + stack + " up -d --pull never");
    }
    Files.writeString(folder.resolve("driftline.yaml"), Json.pretty(workspace));
  }

  private void edit(String compose) throws IOException {
    Files.writeString(folder.resolve("compose.yaml"), compose);
  }

  private CommandRun run(String... arguments) {
    CommandRun run = CommandRun.of(lab.computer(folder), arguments);
    assertThat(run.out() + run.err()).doesNotContain("hunter2");
    return run;
  }

  private String containers(String host) {
    return lab.sh(
        host, "docker ps -a -f name=" + stack + " --format '{{.ID}} {{.Names}} {{.State}}'");
  }

  private static String cells(JsonNode object, String... keys) {
    return Arrays.stream(keys)
        .map(key -> object.path(key).asText())
        .collect(Collectors.joining(" "));
  }
}
