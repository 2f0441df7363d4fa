package dev.driftline.app.ui;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.ui.state.FleetOpener;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class BackupsWindowTest {
  private static final String COMPOSE =
      "services: {db: {image: 'lab/app:1', network_mode: none, volumes: ['./rows:/data', './films:/films']}}";

  @TempDir Path home;

  @Test
  void skipsALargeMountThenRestoresAndRollsBack() {
    try (TestStack stack =
        new TestStack(home, COMPOSE).with("backup: {limit: 1m}").up().edit("app:1", "app:2")) {
      stack.sh("head -c 2000000 /dev/urandom >films/one; echo early >rows/table");
      try (Driver window =
          new Driver(
              FleetOpener.workspace(stack.computer(), stack.workspaceFile()), stack.computer())) {
        window.robot.interact(() -> window.shell.models().overview().search().set(stack.name));
        window.select("h1", stack.name);
        window.click("Sync stack…");
        window.sees("#plan", "/films of db is over the backup limit");
        window.click("Never back this up");
        window.sees("#plan", "once it has stopped");
        window.click("#apply");
        window.sees("#outcome", "Finished");
        assertThat(home.resolve("driftline.yaml")).content().contains("/films");
        window.click("Close");

        stack.sh("echo late >rows/table");
        window.clickLabel("Backups");
        window.sees(".backups", "before a sync");
        window.click("Restore…");
        window.click("#apply");
        window.sees("#outcome", "runs on the data of backup");
        assertThat(stack.sh("cat rows/table")).isEqualTo("early");
        window.sees(".backups", "before a restore");
        window.click("Close");

        stack.assertSyncs(PlanOptions.of(Flag.ACCEPT_NO_BACKUP).toward(Goal.Rollback.undoing(1)));
        window.click("#refresh");
        window.seesRow("Rolled back", "h1", stack.name);
        window.click("Write this state into the files…");
        window.click("Write");
        window.seesRow("In sync", "h1", stack.name);
      }
    }
  }
}
