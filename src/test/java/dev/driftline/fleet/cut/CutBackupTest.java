package dev.driftline.fleet.cut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.BackupStore;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Backups and restores that are cut off at every step. */
@EngineTest
class CutBackupTest {
  @TempDir Path home;

  /** The new image spoils the data and never turns healthy. It is stopped once it has. */
  @Test
  void aFailedMigrationThatIsPutBack() throws Exception {
    String compose =
        """
        services:
          db:
            <<: *alone
            command: [sh, -c, 'if [ $$APP_VERSION = 2 ]; then echo spoilt >/data/rows; fi; trap exit TERM; sleep 999 & wait']
        """;
    EveryCut.killed(
        home,
        25,
        new Scenario(compose) {
          @Override
          void seed(Lane lane) {
            lane.write("db-1", "/data/rows", "data");
          }

          @Override
          void prepare(Lane lane, int round) {
            super.prepare(lane, round);
            if (round > 0) {
              lane.stack.edit(
                  "    command:",
                  "    image: lab/app:2\n    healthcheck: {test: [CMD, nope], interval: 1h}\n    command:");
            }
          }

          @Override
          boolean succeeds() {
            return false;
          }

          @Override
          void notice(Lane lane, String detail) {
            if (detail.startsWith("waiting for health") && lane.container("db-1").running()) {
              lane.assertFile("db-1", "/data/rows", "spoilt");
              lane.engine.post(
                  ApiPath.of("/containers/{}/stop", lane.container("db-1").id()), null);
            }
          }

          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning("db-1");
            assertThat(lane.container("db-1").image()).isEqualTo("lab/app:1");
            lane.assertFile("db-1", "/data/rows", "data");
          }
        });
  }

  /** Whichever way it ends, the service runs on one whole state, and a backup has the other. */
  @Test
  void aRestore() throws Exception {
    EveryCut.killed(
        home,
        17,
        new Scenario("services: {db: *alone}") {
          @Override
          void prepare(Lane lane, int round) {
            super.prepare(lane, round);
            if (round > 0) {
              lane.write("db-1", "/data/rows", "earlier");
              lane.stack.sh("docker exec $P-db-1 rm -f /data/more");
              lane.bringTo(PlanOptions.SYNC.toward(new Goal.BackedUp(false)));
              lane.write("db-1", "/data/rows", "later");
              lane.write("db-1", "/data/more", "later");
            }
          }

          @Override
          PlanOptions options() {
            return PlanOptions.SYNC.toward(new Goal.Restored(Backup.LATEST, null));
          }

          @Override
          PlanOptions followUp() {
            return PlanOptions.SYNC;
          }

          @Override
          void verify(Lane lane, int round) {
            lane.assertRunning("db-1");
            String found = lane.stack.sh("docker exec $P-db-1 sh -c 'cat /data/*'");
            assertThat(found).isIn("earlier", "laterlater");
            if (found.equals("earlier")) {
              String newest =
                  new BackupStore(lane.engine, lane.stack.name)
                      .list().stream()
                          .filter(backup -> backup.cause() == Backup.Cause.RESTORE)
                          .findFirst()
                          .orElseThrow()
                          .id();
              assertThat(
                      lane.stack.sh(
                          "cat $(docker volume inspect -f '{{.Mountpoint}}' $P-driftline-backup-"
                              + newest
                              + ")/1-db/data/*"))
                  .isEqualTo("laterlater");
            }
          }
        });
  }
}
