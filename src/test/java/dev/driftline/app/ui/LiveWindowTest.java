package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.base.Computer;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nobody presses Refresh here. */
@EngineTest
class LiveWindowTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: lab/app:1
          entrypoint: [sh, -c, 'echo ready; echo "using $$DB_PASSWORD"; exec sleep 999']
          stop_grace_period: 0s
          network_mode: none
          environment: {MODE: safe, DB_PASSWORD: correct-horse}
      """;

  private final Lab lab = Lab.get();
  private final String project = lab.project("live");
  private Computer computer;
  private Path compose;
  private Path workspace;
  private Path typed;

  @BeforeEach
  void deploy(@TempDir Path home) throws IOException {
    Map<String, String> environment = new HashMap<>(lab.computer(home).environment());
    environment.put("DRIFTLINE_SETTLE_SECONDS", "1");
    typed = home.resolve("typed");
    environment.put(
        "DRIFTLINE_TERMINAL",
        Lab.script(home.resolve("terminal"), "echo \"$@\" >'" + typed + "'").toString());
    computer = new Computer(environment, home, home);
    compose =
        Files.writeString(
            Files.createDirectories(home.resolve("app")).resolve("compose.yaml"), COMPOSE);
    workspace =
        Files.writeString(
            home.resolve("driftline.yaml"),
            "version: 1\nhosts: {near: '%s', far: '%s'}\nstacks:\n  %s: {path: app, hosts: [near, far]}\n"
                .formatted(lab.url("h1"), lab.sshUrl("h2"), project));
    Stream.of("h1", "h2")
        .forEach(
            host -> lab.sh(host, compose.getParent(), "docker-compose -p " + project + " up -d"));
  }

  @AfterEach
  void clean() {
    lab.clean("h1", project);
    lab.clean("h2", project);
  }

  @Test
  void aChangeOnAHostShowsByItselfAndLeavesTheRestAlone() throws IOException {
    try (Driver window = open()) {
      window.select("near", project, "web");
      window.seesRow("In sync", "far", project);
      window.sees("#age", "Live");

      lab.sh("h2", "docker update --restart always " + project + "-web-1");
      window.seesRow("Drifted", "far", project);
      window.sees("#toasts", project + " on far has drifted\nweb: restart");
      // The other host may have an event of its own, but not at each of five changes here.
      assertThat(IntStream.rangeClosed(1, 5).anyMatch(retries -> leavesNearAlone(window, retries)))
          .isTrue();
      assertThat(window.text("#detail")).contains("Service in near");

      String declared = Files.readString(workspace);
      Files.writeString(workspace, declared + "hots: {}\n");
      window.sees(".root", "The workspace cannot be opened");
      Files.writeString(
          workspace, declared.replace("path: app", "path: app, ignore: [web.restart]"));
      window.seesRow("In sync", "far", project);
    }
  }

  @Test
  void aCutConnectionIsMadeAgainAndWhatHappenedMeanwhileShows() {
    try (Driver window = open()) {
      window.seesRow("In sync", "far", project);
      ProcessHandle.current()
          .descendants()
          .filter(child ->
              child.info().commandLine().filter(line -> line.contains("dial-stdio")).isPresent())
          .forEach(ProcessHandle::destroyForcibly);
      lab.sh("h2", "docker update --restart always " + project + "-web-1");

      window.seesRow("Drifted", "far", project);
      window.sees("#age", "Live");
    }
  }

  @Test
  void anEditedFileShowsOnBothHostsAndOneBatchSyncsThem() throws IOException {
    try (Driver window = open()) {
      Files.writeString(compose, COMPOSE.replace("safe", "fast"));
      window.seesRow("Drifted", "near", project);
      window.seesRow("Drifted", "far", project);

      window.click("Matrix");
      window.click("#sync-all");
      window.sees("#batch", project + " on far\nQueued\nRecreate");
      window.click("#apply-batch");
      window.sees("#batch-summary", "Finished: 2 stacks synced.");
    }
    assertThat(Stream.of("h1", "h2").map(host -> inspect(host, "{{.Config.Env}}")))
        .allMatch(variables -> variables.contains("MODE=fast"));
  }

  @Test
  void logsAreMaskedAndSearchedAndAStopShowsAtOnce() {
    try (Driver window = open()) {
      window.select("far", project, "web");
      window.click("Logs");
      window.sees("#dock", "using (secret)");
      window.robot.write("ready");
      window.sees("#dock", "1 of 2 lines");
      window.robot.type(KeyCode.ESCAPE);
      window.click("Pause");
      window.click("Restart…");
      window.click("Restart");
      window.sees("#dock", "Paused, 2 new lines");
      window.click("Resume");
      window.sees("#dock", "4 lines");

      window.click("All hosts");
      window.sees("#dock", "near/web-1");

      window.click("Open a shell");
      String exec = "h2 docker exec -it -- " + inspect("h2", "{{.Id}}");
      window.until(
          "a terminal starts", () -> Files.exists(typed) && Files.readString(typed).contains(exec));

      window.click("Stop…");
      window.click("Stop");
      window.until(
          "it can be started",
          () ->
              window.stage.getScene().getRoot().lookupAll("#row-actions > .button").stream()
                  .anyMatch(button -> button.isVisible() && button.toString().contains("Start…")));
      assertThat(inspect("h2", "{{.State.Status}}")).isEqualTo("exited");
    }
  }

  /** Narrowed to this test's project, as the lab's hosts are shared. */
  private Driver open() {
    Driver window = new Driver(FleetOpener.workspace(computer, null), computer);
    window.robot.interact(() -> window.shell.models().overview().search().set(project));
    return window;
  }

  private boolean leavesNearAlone(Driver window, int retries) {
    Instant nearRead = readAt(window, 0);
    String policy = "on-failure:" + retries;
    lab.sh("h2", "docker update --restart " + policy + " " + project + "-web-1");
    window.until(
        "far shows " + policy,
        () -> window.shell.models().fleet().stacks().toString().contains(policy));
    return readAt(window, 0).equals(nearRead);
  }

  private static Instant readAt(Driver window, int host) {
    return Driver.onWindow(
        () -> window.shell.models().fleet().hosts().getValue().get(host).report().readAt());
  }

  private String inspect(String host, String format) {
    return lab.sh(host, "docker inspect -f '" + format + "' " + project + "-web-1");
  }
}
