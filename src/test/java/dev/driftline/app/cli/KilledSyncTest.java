package dev.driftline.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Stall;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real command dies by SIGKILL while its service is down. */
@EngineTest
class KilledSyncTest {
  @TempDir Path home;

  @Test
  void anotherComputerWaitsOutTheLockAndFinishes() throws Exception {
    String compose =
        "services: {a: {image: 'lab/app:1', network_mode: none, restart: always, environment: {V: old}}}";
    try (TestStack stack = new TestStack(home, compose).settlingFor(0);
        EngineProxy proxy = new EngineProxy("h1")) {
      stack.assertSyncs();
      stack.edit("old", "new").sh("docker exec $P-a-1 sh -c 'echo kept >/data/rows'");
      Stall stall = new Stall("/start");
      String anns = stack.workspaceFileAt(proxy.follow(stall).url()).toString();
      Computer ann = stack.computerOf("ann").with("DRIFTLINE_LOCK_SECONDS", "9");
      Computer bob = stack.computerOf("bob");
      String bobs = stack.workspaceFile().toString();

      Process process =
          ProductProcess.of(ann, List.of(), "sync", "--yes", "-w", anns)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD)
              .start();
      try {
        stall.awaitStart();
        assertThat(CommandRun.of(bob, "sync", "--yes", "-w", bobs).exiting(1).out())
            .contains("Not done", "is being synced by ann on ann-laptop since");
      } finally {
        assertThat(process.destroyForcibly().waitFor()).isEqualTo(128 + 9);
      }
      assertThat(CommandRun.of(bob, "status", "-w", bobs).exiting(1).out())
          .contains("was interrupted");

      // As if Ann's last request landed late: it outdates the plan with which Bob waits.

      try (EngineProxy watched = new EngineProxy("h1")) {
        watched.follow(exchange -> {
          if (exchange.changes() && exchange.path().contains("driftline-lock")) {
            stack.sh("docker start $P-a-1");
          }
          exchange.pass();
        });
        CommandRun second =
            CommandRun.of(
                bob, "sync", "--yes", "-w", stack.workspaceFileAt(watched.url()).toString());
        assertThat(second.exiting(0).err())
            .contains("is locked by ann on ann-laptop", "no sign of life for 9 s");
      }
      assertThat(stack.sh("docker ps -a -f name=$P --format '{{.Names}} {{.State}}'"))
          .isEqualTo(stack.name + "-a-1 running");
      assertThat(stack.sh("docker exec $P-a-1 sh -c 'echo $V; cat /data/rows'"))
          .isEqualTo("new\nkept");
      assertThat(stack.inspect("a-1", "{{.HostConfig.RestartPolicy.Name}}")).isEqualTo("always");
    }
  }
}
