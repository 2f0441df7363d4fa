package dev.driftline.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code history}, {@code down} and parking, as an operator types them. */
@EngineTest
class HistoryOnEnginesTest {
  private static final String COMPOSE =
      """
      services:
        db:
          image: lab/app:1
          volumes: [data:/data]
          environment: {DB_PASSWORD: hunter2-planted}
          pre_stop: [{command: [sh, -c, 'echo flushed >> /data/log']}]
        web:
          image: lab/app:1
          depends_on: [db]
          networks: [default, front]
      networks: {front: }
      volumes: {data: }
      """;

  @TempDir Path home;
  private TestStack stack;

  @BeforeEach
  void write() {
    stack = new TestStack(home, COMPOSE);
  }

  @AfterEach
  void clean() {
    stack.sh("docker rm -f $P-guest >/dev/null 2>&1 || true");
    stack.close();
  }

  @Test
  void downKeepsVolumesAndWhatOthersUseAndEverySyncIsRecorded() {
    run("sync", "--yes").exiting(0);
    stack.sh("docker run -d --name $P-guest --network ${P}_front lab/app:1");

    assertThat(run("down", stack.name).exiting(2).out().replace(stack.name, "P"))
        .containsSubsequence(
            "remove  P-web-1",
            "remove  P-db-1",
            "remove  network P_default",
            "Network P_front stays, as it is used by P-guest",
            "kept: P_data");
    assertThat(stack.containers()).hasSize(2);
    run("down", stack.name, "--yes").exiting(0);

    assertThat(stack.containers()).isEmpty();
    assertThat(stack.sh("docker network ls --format '{{.Name}}' | grep $P"))
        .isEqualTo(stack.name + "_front");
    assertThat(stack.sh("docker run --rm -v ${P}_data:/data lab/app:1 cat /data/log"))
        .isEqualTo("flushed");
    run("down", stack.name, "--yes").exiting(0);

    JsonNode entries = run("history", "--format", "json").exiting(0).json().path("entries");
    assertThat(entries.findValuesAsText("kind")).containsExactly("down", "sync");
    assertThat(entries.findValuesAsText("outcome")).containsOnly("succeeded");
    assertThat(entries.findValuesAsText("state")).containsOnly("done");
    assertThat(entries.at("/1/images/0/id").asText())
        .isEqualTo(stack.sh("docker image inspect -f '{{.Id}}' lab/app:1"));
    assertThat(entries.at("/1/who").asText()).isEqualTo(System.getProperty("user.name"));
    assertThat(run("history", "--format", "csv").out().lines()).hasSize(3);
    assertThat(run("history", "--entry", "1").out())
        .contains("Succeeded", stack.name + "-db-1", "sha256:");
    assertThat(run("history", "other").out()).contains("No sync has been recorded.");
  }

  @Test
  void downLeavesAnotherManagersStackAlone() {
    stack.write("labels.yaml", "services: {web: {labels: {coolify.managed: 'true'}}}");
    stack.sh("docker-compose -f compose.yaml -f labels.yaml up -d");

    assertThat(run("down", stack.name, "--yes").exiting(1).out()).contains("Coolify");
    assertThat(stack.containers()).hasSize(2);
  }

  @Test
  void aParkedStackIsInSyncOnlyWhileItIsStopped() throws IOException {
    stack.up().with("state: stopped");
    String id = stack.inspect("db-1", "{{.Id}}");
    assertThat(run("status").exiting(1).out())
        .contains("Service db runs, although the stack is parked.");
    assertThat(stack.steps(PlanOptions.SYNC)).containsExactly("stop web-1", "stop db-1");

    run("sync", "--yes").exiting(0);
    assertThat(stack.inspect("db-1", "{{.State.Status}}")).isEqualTo("exited");
    stack.edit("depends_on", "environment: {MODE: new}\n    depends_on");
    assertThat(run("status").exiting(0).out()).contains("In sync", "Stopped");
    assertThat(run("redeploy", stack.name, "--yes").exiting(2).err()).contains("is parked");

    Path file = stack.workspaceFile();
    Files.writeString(file, Files.readString(file).replace("stopped", "running"));
    CommandRun.of(stack.computer(), "sync", "--yes").exiting(0);
    assertThat(stack.inspect("db-1", "{{.Id}} {{.State.Status}}")).isEqualTo(id + " running");
    assertThat(stack.sh("docker exec $P-db-1 cat /data/log")).isEqualTo("flushed");
  }

  @Test
  void aDamagedHistoryCostsOnlyAWarning() {
    StateFolder.of(stack.computer())
        .write("history.db", "not a database, not at all".getBytes(UTF_8));

    assertThat(run("sync", "--yes").exiting(0).out())
        .contains("is in sync. Warning: the history could not record this.", "it is damaged");
    assertThat(stack.containers()).hasSize(2);
    assertThat(run("history").exiting(2).err()).contains("Move it away");
  }

  private CommandRun run(String... arguments) {
    stack.workspaceFile();
    return CommandRun.of(stack.computer(), arguments);
  }
}
