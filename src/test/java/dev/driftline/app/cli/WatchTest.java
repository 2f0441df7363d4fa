package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Computer;
import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.AlertSink;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Eventually;
import dev.driftline.lab.SwarmLab;
import dev.driftline.mode.swarm.SwarmStacks;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** {@code watch} on a real engine, posting to this computer. */
@EngineTest
class WatchTest {
  private static final String COMPOSE =
      "services: {a: {image: 'lab/app:1', cpus: 0.5, network_mode: none, stop_grace_period: 0s, environment: {MODE: one, TOKEN: hunter2-planted}}}";

  @TempDir Path home;

  @Test
  void alertsOnceForEachIncidentAcrossARestartASyncAndALostHost() throws Exception {
    try (AlertSink sink = new AlertSink();
        EngineProxy proxy = new EngineProxy("h1");
        TestStack stack =
            new TestStack(home, COMPOSE).alsoInWorkspace("notify: [{url_from: HOOK}]").up()) {
      Computer computer = stack.computer().with("HOOK", sink.url());
      String file = stack.workspaceFileAt(proxy.url()).toString();
      Supplier<JsonNode> timeline =
          () ->
              CommandRun.of(computer, "timeline", "-w", file, "--format", "json")
                  .json()
                  .path("events");
      assertThat(CommandRun.of(stack.computer(), "watch", "-w", file).exiting(2).err())
          .contains("HOOK is not set");

      Running first = new Running(computer, file);
      Eventually.holds("the stack was seen", () -> !timeline.get().isEmpty());
      stack.edit("MODE: one", "MODE: two");
      assertThat(sink.changes(1)).containsExactly("drifted");
      assertThat(sink.posts.getFirst().json().path("side").asText()).isEqualTo("desired");
      String printed = first.stop();

      stack.sh("docker update --cpus 1 $P-a-1");
      Instant updated = Instant.now();
      Running second = new Running(computer, file);
      Eventually.holds("the update is recorded", () -> timeline.get().toString().contains("cpus"));
      JsonNode update =
          timeline
              .get()
              .valueStream()
              .filter(event -> event.toString().contains("cpus"))
              .findFirst()
              .orElseThrow();
      assertThat(update.path("cause").asText()).isEqualTo("update");
      assertThat(Instant.parse(update.path("at").asText())).isBefore(updated);

      CommandRun.of(computer, "sync", "--yes", "--soak", "3s", "-w", file).exiting(0);
      assertThat(sink.changes(2)).containsExactly("drifted", "in-sync");
      assertThat(sink.posts.getLast().json().path("cause").asText()).isEqualTo("sync");

      proxy.follow(exchange -> exchange.answer(500, "{}")).cutConnections();
      assertThat(sink.changes(3)).last().isEqualTo("unknown");
      proxy.follow(EngineProxy.Exchange::pass).cutConnections();
      assertThat(sink.changes(4)).containsExactly("drifted", "in-sync", "unknown", "reachable");
      String stored =
          Files.readString(
              StateFolder.of(computer).path().resolve("timeline.db"), StandardCharsets.ISO_8859_1);
      assertThat(printed + second.stop() + sink.posts + stored)
          .contains("environment.MODE")
          .doesNotContain("planted", sink.url());
    }
  }

  @Test
  void aWatchOfOneServiceLeavesTheOthersAlertsAndTakesUpAnEditedWorkspace() throws Exception {
    String two =
        COMPOSE.replace(
            "{a: {", "{b: {image: 'lab/app:1', network_mode: none, stop_grace_period: 0s}, a: {");
    try (AlertSink sink = new AlertSink();
        AlertSink added = new AlertSink();
        TestStack stack =
            new TestStack(home, two)
                .alsoInWorkspace("notify:\n- {url: '" + sink.url() + "'}")
                .up()) {
      Computer computer = stack.computer();
      String file = stack.workspaceFile().toString();
      Supplier<String> timeline =
          () -> CommandRun.of(computer, "timeline", "-w", file, "--format", "json").out();
      CommandRun.of(computer, "watch", "--test", "-w", file).exiting(0);

      Running narrow = new Running(computer, file, "--service", "a");
      Eventually.holds("the stack was seen", () -> timeline.get().contains("first-seen"));
      stack.sh("docker update --cpu-shares 5 $P-b-1");
      Eventually.holds("the update is recorded", () -> timeline.get().contains("cpu_shares"));
      stack.sh("docker update --cpus 1 $P-a-1");
      assertThat(sink.changes(2)).containsExactly("test", "drifted");
      assertThat(sink.posts.getLast().json().path("service").asText()).isEqualTo("a");
      narrow.stop();

      Running wide = new Running(computer, file);
      assertThat(sink.changes(3)).hasSize(3);
      assertThat(sink.posts.getLast().json().path("service").asText()).isEqualTo("b");

      stack
          .with("ignore: [a.cpus]")
          .alsoInWorkspace("- {url: '" + added.url() + "'}")
          .workspaceFile();
      assertThat(added.changes(1)).containsExactly("in-sync");
      wide.stop();
    }
  }

  @Nested
  @ExtendWith(SwarmLab.class)
  class InASwarm {
    @Test
    void aTaskThatCrashesOnAnotherNodeIsOneIncident() throws Exception {
      String onWorker =
          "services: {a: {image: 'lab/app:1', stop_grace_period: 0s, deploy: {placement: {constraints: [node.hostname==h2]}, restart_policy: {condition: none}}}}";
      try (AlertSink sink = new AlertSink()) {
        TestStack stack =
            SwarmStacks.of(home, onWorker).alsoInWorkspace("notify: [{url: '" + sink.url() + "'}]");
        stack.assertSyncs();
        String file = stack.workspaceFile().toString();
        Running watch = new Running(stack.computer(), file);
        Eventually.holds(
            "the stack was seen",
            () ->
                CommandRun.of(stack.computer(), "timeline", "-w", file, "--format", "json")
                    .out()
                    .contains("first-seen"));

        stack.lab.sh("h2", "docker kill $(docker ps -q -f name=" + stack.name + ")");
        assertThat(sink.changes(1)).containsExactly("degraded");
        assertThat(sink.posts.getFirst().json().path("detail").asText())
            .as("no guess that the sync just before did it")
            .contains("137");
        stack.sh("docker service update -d --force ${P}_a");
        assertThat(sink.changes(2)).containsExactly("degraded", "healthy");
        watch.stop();
      }
    }
  }

  private static final class Running {
    private final FutureTask<CommandRun> run;
    private final Thread thread;

    Running(Computer computer, String file, String... options) {
      String[] words =
          Stream.concat(Stream.of("watch", "-w", file), Stream.of(options)).toArray(String[]::new);
      run = new FutureTask<>(() -> CommandRun.of(computer, words));
      thread = Thread.ofPlatform().daemon().start(run);
    }

    String stop() throws Exception {
      thread.interrupt();
      CommandRun ended = run.get().exiting(0);
      return ended.out() + ended.err();
    }
  }
}
