package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.driftline.actual.backup.Backup;
import dev.driftline.actual.backup.BackupStore;
import dev.driftline.actual.backup.Layer;
import dev.driftline.actual.backup.Progress;
import dev.driftline.actual.engine.Engine;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.keep.Difference;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only an engine shows of backups. {@code PlanTableTest} has which changes take one. */
@EngineTest
class BackupsTest {
  /** Version 2 spoils the data and fails. */
  private static final String MIGRATES =
      """
      services:
        db:
          image: lab/app:1
          network_mode: none
          command: [sh, -c, 'if [ $$APP_VERSION = 2 ]; then rm -r /data/*; echo new >/data/half; mkdir /data/link; exit 1; fi; trap exit TERM; sleep 999 & wait']
          volumes: ['./data:/data']
      """;

  private static final String PLAIN =
      """
      services: {db: {image: 'lab/app:1', network_mode: none, volumes: ['store:/store']}}
      volumes: {store: {}}
      """;

  private static final String ODD_FILES =
      """
      mkdir -p data/'a b'/empty; cd data; echo rows >rows; chown 70:71 rows; chmod 4640 rows; ln rows twin; ln -s /etc link; mkfifo pipe
      truncate -s 1G sparse; touch $'new\\nline' $'caf\\xe9' ./-rf; python3 -c 'import os; os.setxattr("rows", "user.origin", b"x")'; chown 70 .; chmod 750 .
      """;

  private static final String DESCRIBE =
      """
      find . -printf '%p %y %U:%G %m %n %l\\n' | sort | od -c | cksum; cat rows; du -k sparse; python3 -c 'import os; print(os.getxattr("rows", "user.origin"))'
      """;

  @TempDir Path home;

  @Test
  void aFailedImageIsUndoneWithItsDataAndWhatItWroteIsKept() throws IOException {
    try (TestStack stack = new TestStack(home, MIGRATES).settlingLonger()) {
      stack.sh(ODD_FILES);
      String before = stack.up().sh("cd data; " + DESCRIBE);
      RecordingListener listener = new RecordingListener();

      SyncOutcome outcome = stack.edit("app:1", "app:2").sync(PlanOptions.SYNC, listener);

      assertThat(outcome.message())
          .contains("runs again, as it was", "The data in /data of db was put back.");
      assertThat(listener.questions).isEmpty();
      assertThat(stack.sh("cd data; " + DESCRIBE)).isEqualTo(before).contains("0\tsparse", "b'x'");
      assertThat(stack.inspect("db-1", "{{.Config.Image}} {{.State.Status}}"))
          .isEqualTo("lab/app:1 running");
      assertThat(backups(stack))
          .extracting(Backup::cause)
          .containsExactly(Backup.Cause.FAILURE, Backup.Cause.SYNC);
      assertThat(exported(stack, backups(stack).getFirst().id())).contains("1-db/data/half");
      assertThat(
              stack.sh(
                  "stat -c '%a %U' $(docker volume inspect -f '{{.Mountpoint}}' $P-driftline-backup-"
                      + backups(stack).getLast().id()
                      + ")"))
          .isEqualTo("700 root");
    }
  }

  @Test
  void nothingIsPutBackUnderAnotherWriter() {
    try (TestStack stack =
        new TestStack(
            home,
            MIGRATES
                + "  worker: {image: 'lab/app:1', network_mode: none, volumes: ['./data/queue:/queue']}")) {
      stack.settlingLonger().up().edit("image: lab/app:1", "image: lab/app:2");
      assertThat(stack.plan(PlanOptions.SYNC).cautions())
          .anyMatch(caution ->
              caution.contains(
                  "/data is not put back, as " + stack.name + "-worker-1 writes there"));
      RecordingListener listener = new RecordingListener();

      assertThat(stack.sync(PlanOptions.SYNC, listener).message())
          .contains("on data that the new image may have changed", "has the data from before")
          .doesNotContain("as it was");

      assertThat(listener.questions).hasSize(1);
      assertThat(stack.sh("cat data/half")).isEqualTo("new");
      assertThat(stack.inspect("worker-1", "{{.State.Status}}")).isEqualTo("running");
    }
  }

  @Test
  void aHookThatFailsLeavesTheServiceRunningAndABackupToRestore() {
    try (TestStack stack = new TestStack(home, PLAIN).up()) {
      stack.sh("docker exec $P-db-1 sh -c 'echo rows >/store/table'");
      stack.edit(
          "volumes: ['store",
          "environment: {A: b}, x-pre_deploy: {command: [sh, -c, 'rm /store/table; false']}, volumes: ['store");
      String started = stack.inspect("db-1", "{{.State.StartedAt}} {{.State.Status}}");

      assertThat(stack.sync().message()).contains("has the data from before");
      assertThat(stack.inspect("db-1", "{{.State.StartedAt}} {{.State.Status}}"))
          .isEqualTo(started);

      stack.assertSyncs(PlanOptions.SYNC.toward(new Goal.Restored(Backup.LATEST, null)));
      assertThat(stack.sh("docker exec $P-db-1 sh -c 'cat /store/table; echo ${A:-not deployed}'"))
          .isEqualTo("rows\nnot deployed");
    }
  }

  /**
   * One is written only when it stops, and a stopped container's layer can be read only through the
   * API on some stores.
   */
  @Test
  void aContainersOwnFilesAreNamedKeptAndReturnWithARollback() throws IOException {
    String compose =
        "services: {db: {image: 'lab/app:1', network_mode: none, environment: {MODE: old}, command: [sh, -c, 'trap \"echo last >/dump; exit\" TERM; sleep 999 & wait']}}";
    try (TestStack stack = new TestStack(home, compose).up()) {
      stack.sh(
          "docker exec $P-db-1 sh -c 'mkdir -p /var/lib/db /var/log /empty; echo rows >/var/lib/db/table; chown -R 70 /var/lib/db; echo x >/var/log/a; echo x >/tmp/b'");
      try (Fleet fleet = stack.fleet()) {
        assertThat(fleet.ownFiles(stack.scope()).values())
            .singleElement()
            .asString()
            .contains("outside its mounts: /var/lib/db/table. ", "NOTE");
      }
      assertThat(stack.edit("old", "new").plan(PlanOptions.SYNC).operations().getFirst().reason())
          .matches("its own files \\(\\d+ KiB\\): /var/lib/db/table");

      stack.assertSyncs();
      assertThat(exported(stack, Backup.LATEST).lines().filter(name -> !name.endsWith("/")))
          .containsExactlyInAnyOrder("1-db/var/lib/db/table", "1-db/dump");

      stack.assertSyncs(PlanOptions.of(Flag.WITH_DATA).toward(Goal.Rollback.undoing(1)));
      assertThat(
              stack.sh(
                  "docker exec $P-db-1 sh -c 'echo $MODE; cat /var/lib/db/table; stat -c %u /var/lib/db'"))
          .isEqualTo("old\nrows\n70");
    }
  }

  @Test
  void aLayerThatTheHostDoesNotShowIsCopiedThroughTheApi() throws IOException {
    try (TestStack stack = new TestStack(home, PLAIN).up();
        Engine engine = stack.lab.engine("h1")) {
      stack.sh(
          "docker exec $P-db-1 sh -c 'mkdir -p /srv/db; echo rows >/srv/db/a; ln /srv/db/a /srv/db/b; echo x >>/etc/passwd; touch /bin'; docker stop $P-db-1");
      BackupStore store = new BackupStore(engine, stack.name);
      Layer layer =
          new Layer(
              stack.name + "-db-1",
              List.of("/bin", "/etc/passwd", "/srv/db/a", "/srv/db/b"),
              List.of("/bin", "/etc/passwd", "/srv/db"),
              null);

      store.add(
          store.begin("one", Backup.Cause.MANUAL, Set.of()),
          List.of(new Backup.Part("", "db", 1, "/", null, "", "", "", 0)),
          layer,
          Progress.NONE);

      assertThat(exported(stack, "one").lines())
          .containsExactlyInAnyOrder(
              "1-db/",
              "1-db/bin/",
              "1-db/etc/",
              "1-db/etc/passwd",
              "1-db/srv/",
              "1-db/srv/db/",
              "1-db/srv/db/a",
              "1-db/srv/db/b");
    }
  }

  @Test
  void whatCannotBeBackedUpWaitsForADecision() {
    String compose =
        "services: {a: {image: 'lab/app:1', network_mode: none, volumes: ['./media:/media', './small:/small', '/etc/hostname:/name', '/dev/null:/null']}}";
    try (TestStack stack =
        new TestStack(home, compose).with("backup: {limit: 1m}").up().edit("app:1", "app:2")) {
      stack.sh("head -c 3000000 /dev/urandom >media/film");
      Plan plan = stack.plan(PlanOptions.SYNC);
      assertThat(plan.operations()).isEmpty();
      assertThat(plan.leftAlone())
          .filteredOn(finding -> finding.liftedBy() == Consent.NO_BACKUP)
          .singleElement()
          .extracting(Finding::message)
          .isEqualTo(
              "/media of a is over the backup limit of 1 MiB, so it cannot be backed up first.");

      stack.assertSyncs(PlanOptions.of(Flag.ACCEPT_NO_BACKUP));
      assertThat(backups(stack).getFirst().describe()).isEqualTo("/data of a, /small of a");
    }
  }

  @Test
  void theLastThreeAndTheirImagesOutliveAPruneAndAreNoDrift() {
    try (TestStack stack = new TestStack(home, PLAIN.replace("lab/app:1", "@P")).settlingFor(0)) {
      String build =
          "docker rm $(docker create --name $P-x lab/app:1 >/dev/null; docker commit -c 'ENV N=%d' $P-x $P >/dev/null; echo $P-x) >/dev/null; docker inspect -f '{{.Id}}' $P";
      List<String> images = new ArrayList<>(List.of(stack.sh(build.formatted(0))));
      stack.up();
      for (int round = 1; round <= 4; round++) {
        images.add(stack.sh(build.formatted(round)));
        stack.assertSyncs();
      }
      stack.sh("docker system prune -f --volumes");

      assertThat(backups(stack))
          .extracting(backup -> backup.parts().getFirst().image())
          .isEqualTo(images.subList(1, 4).reversed());
      assertThat(stack.sh("docker images -aq --no-trunc").lines())
          .containsAll(images.subList(1, 5))
          .doesNotContain(images.getFirst());
      assertThat(stack.status().findings()).isEmpty();
    }
  }

  @Test
  void aRestoreOntoAFullDiskLosesNothingAndTheNextSyncFinishesIt() {
    String compose =
        "services: {db: {image: 'lab/app:1', network_mode: none, restart: always, volumes: ['./db:/db']}}";
    try (TestStack stack = new TestStack(home, compose)) {
      // The engine has mounts of its own. This one ends with its folder.
      String mount =
          "nsenter -m -t $(cat "
              + stack.lab.folder()
              + "/h1/docker.pid) mount -t tmpfs tmpfs $PWD/db -o ";
      stack.sh("mkdir db; " + mount + "size=1m");
      stack
          .up()
          .sh(
              "docker exec $P-db-1 sh -c 'head -c 600000 /dev/urandom >/db/rows; md5sum </db/rows' >sum");
      stack.assertSyncs(PlanOptions.SYNC.toward(new Goal.BackedUp(false)));
      stack.sh("docker exec $P-db-1 sh -c 'echo later >/db/rows'; " + mount + "remount,size=100k");
      Goal restore = new Goal.Restored(Backup.LATEST, null);

      assertThat(stack.sync(PlanOptions.SYNC.toward(restore), new RecordingListener()).message())
          .contains("No space left", "The data is as it was before the restore.");
      assertThat(stack.sh("docker exec $P-db-1 cat /db/rows")).isEqualTo("later");

      // With no backup of what it overwrites, there is no way back.
      stack.with("backup: {limit: 1k}");
      assertThat(
              stack
                  .sync(
                      PlanOptions.of(Flag.ACCEPT_NO_BACKUP).toward(restore),
                      new RecordingListener())
                  .message())
          .contains("stays stopped until its data is back");
      assertThat(stack.inspect("db-1", "{{.State.Status}} {{.HostConfig.RestartPolicy.Name}}"))
          .isEqualTo("exited no");
      assertThat(stack.status().findings())
          .anyMatch(
              finding -> finding.isDrift() && finding.message().contains("the data is incomplete"));

      stack.sh(mount + "remount,size=1m");
      stack.sync(); // never in sync, as this computer sees another folder than the engine
      assertThat(stack.inspect("db-1", "{{.State.Status}} {{.HostConfig.RestartPolicy.Name}}"))
          .isEqualTo("running always");
      assertThat(stack.sh("docker exec $P-db-1 cat /db/rows | md5sum"))
          .isEqualTo(stack.sh("cat sum"));
    }
  }

  @Test
  void aMoveCarriesAllDataAndRunsNoJobAgain() throws IOException {
    String compose =
        """
        services:
          seed: {image: 'lab/app:1', network_mode: none, command: [sh, -c, 'echo seed >/store/rows'], volumes: ['store:/store']}
          db: {image: 'lab/app:1', network_mode: none, volumes: ['store:/store'], depends_on: {seed: {condition: service_completed_successfully}}}
        volumes: {store: {}}
        """;
    try (TestStack stack = new TestStack(home, compose).up()) {
      Path file = stack.workspaceFile();
      Files.writeString(
          file, Files.readString(file).replace("hosts: {h1:", "hosts: {h2: 'ssh://h2', h1:"));
      String volume =
          "cd $(docker volume inspect -f '{{.Mountpoint}}' %s_store)\n".formatted(stack.name);
      stack.sh(
          "docker exec $P-db-1 sh -c 'echo orders >/store/rows; echo anonymous >/data/rows; echo own >/own'\n"
              + volume
              + ODD_FILES
              + "head -c 9000000 /dev/urandom >../large");
      String describe = volume + "cksum large; cd data; " + DESCRIBE;
      try (Fleet fleet = Fleets.live(Workspaces.read(file, stack.computer()), stack.computer())) {
        RecordingListener listener = new RecordingListener();
        Plan plan =
            fleet.plan(stack.scope(), PlanOptions.SYNC.toward(new Goal.Moved("h2"))).getFirst();

        assertThat(fleet.apply(plan, listener).message())
            .endsWith("runs on h2 with its data. The old data stays on h1.");

        assertThat(listener.states.values())
            .hasSize(plan.operations().size())
            .containsOnly(StepState.DONE);
        assertThat(
                stack.lab.sh(
                    "h2",
                    "docker exec %s-db-1 cat /store/rows /data/rows /own".formatted(stack.name)))
            .isEqualTo("orders\nanonymous\nown");
        assertThat(stack.lab.sh("h2", describe)).isEqualTo(stack.sh(describe));
        assertThat(stack.containers()).isEmpty();
      } finally {
        try (Fleet fleet = Fleets.live(Workspaces.read(file, stack.computer()), stack.computer())) {
          List<StackReport> after =
              fleet.read(new Scope(Set.of(stack.name), Set.of(), Set.of())).stacks();
          stack.lab.clean("h2", stack.name);
          assertThat(after)
              .extracting(each -> each.id().host(), StackReport::sync)
              .containsExactly(tuple("h2", SyncState.IN_SYNC));
        }
      }
    }
  }

  @Test
  void aPrunedJobRunsAgainOnlyOnceItHasChanged() {
    String compose =
        """
        services:
          seed: {image: 'lab/app:1', network_mode: none, command: [sh, -c, 'echo one >>/store/runs'], volumes: ['store:/store']}
          db: {image: 'lab/app:1', network_mode: none, volumes: ['store:/store'], depends_on: {seed: {condition: service_completed_successfully}}}
        volumes: {store: {}}
        """;
    try (TestStack stack = new TestStack(home, compose)) {
      stack.assertSyncs();
      stack.sh("docker rm $P-seed-1");
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();

      assertThat(stack.edit("echo one", "echo two").steps(PlanOptions.SYNC))
          .containsExactly("backup seed-1", "create seed-1");
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-db-1 cat /store/runs")).isEqualTo("one\ntwo");
    }
  }

  @Test
  void aRolledBackStackSaysSoUntilThatStateIsInItsFiles() {
    try (TestStack stack =
        new TestStack(home, PLAIN.replace("none,", "none, environment: {MODE: old},")).up()) {
      stack.edit("app:1", "app:2").edit("old", "new").assertSyncs();
      PlanOptions undo = PlanOptions.SYNC.toward(Goal.Rollback.undoing(1));
      assertThat(stack.plan(undo).cautions())
          .anyMatch(caution ->
              caution.contains(
                  "Backup " + backups(stack).getFirst().id() + " has the earlier data"));
      stack.assertSyncs(undo);
      assertThat(stack.status().rolledBack()).isTrue();
      assertThat(stack.edit("new", "newer").status().rolledBack())
          .as("once the files have changed")
          .isFalse();

      try (Fleet fleet = stack.fleet()) {
        fleet.draftKeeping(new StackId(stack.name, "h1"), Difference.ALL).write();
      }
      assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);
    }
  }

  @Test
  void aRollbackWithDataRunsNoJobAgainAndLeavesNoLaterUpgradeBehind() {
    String compose =
        """
        services:
          seed: {image: 'lab/app:1', network_mode: none, tmpfs: [/data], command: [sh, -c, 'echo seed >/store/rows'], volumes: ['store:/store']}
          db: {image: 'lab/app:1', network_mode: none, tmpfs: [/data], volumes: ['store:/store'], depends_on: {seed: {condition: service_completed_successfully}}}
          other: {image: "lab/app:1", network_mode: none}
        volumes: {store: {}}
        """;
    try (TestStack stack = new TestStack(home, compose).settlingFor(0).up()) {
      stack.sh("docker exec $P-db-1 sh -c 'echo orders >/store/rows'");
      stack.edit("app:1'", "app:2'").assertSyncs();
      stack.edit("app:1", "app:2").assertSyncs();
      PlanOptions withData = PlanOptions.of(Flag.WITH_DATA);

      assertThat(stack.plan(withData.toward(Goal.Rollback.undoing(1))).leftAlone())
          .anyMatch(finding -> finding.message().contains("lacks /data of other"));
      stack.assertSyncs(withData.toward(Goal.Rollback.undoing(2)));
      stack.assertSyncs(withData.toward(Goal.Rollback.undoing(1)));

      assertThat(stack.sh("docker exec $P-db-1 cat /store/rows")).isEqualTo("orders");
    }
  }

  @Test
  void aBackupCoversAnInactiveProfileAndARestoreSparesWhatIsSkipped() {
    String compose =
        PLAIN.replace(
            "}}\nvolumes",
            "}, extra: {image: 'lab/app:1', network_mode: none, profiles: [x]}}\nvolumes");
    try (TestStack stack = new TestStack(home, compose).settlingFor(0)) {
      stack.sh("docker-compose --profile x up -d");
      stack.assertSyncs(PlanOptions.SYNC.toward(new Goal.BackedUp(false)));
      assertThat(backups(stack).getFirst().describe()).contains("/data of extra", "/store of db");

      stack.with("backup: {skip: [/store]}").sh("docker exec $P-db-1 touch /store/film");
      stack.assertSyncs(PlanOptions.SYNC.toward(new Goal.Restored(Backup.LATEST, null)));

      assertThat(stack.sh("docker exec $P-db-1 ls /store")).isEqualTo("film");
    }
  }

  /** The second image has no program of its own but the server's, and migrates before it fails. */
  @Test
  void postgresGetsEveryRowBackAfterAFailedMigration() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {db: {image: '@P:1', network_mode: none, volumes: ['pg:/pg']}}\nvolumes: {pg: {}}")
            .settlingFor(4)) {
      stack
          .write(
              "start",
              """
              [ -e /pg/db ] || initdb -D /pg/db -A trust --no-locale --no-sync
              if [ "$RELEASE" = 2 ]; then
                pg_ctl -D /pg/db -o '-k /tmp' -w start
                psql -c 'delete from orders where id % 2 = 0' -c 'alter table orders drop column note'
                pg_ctl -D /pg/db -w stop
                exit 1
              fi
              exec postgres -D /pg/db -k /tmp
              """)
          .sh(
              """
              bin=$(ls -d /usr/lib/postgresql/*/bin | tail -n 1); mkdir -p root/pg; tar -xf %s/rootfs.tar -C root; cp start root
              { ls $bin/{postgres,initdb,pg_ctl,psql} $bin/../lib/{plpgsql,dict_snowball}.so | xargs realpath -s; ldd $bin/{postgres,psql} | grep -o '/[^ :]* (' | tr -d ' ('; } | sort -u | xargs cp -L --parents -t root
              cp -rL --parents /usr/share/postgresql /usr/share/zoneinfo/UTC root; chmod 1777 root/tmp; chown 65534 root/pg; tar -C root -cf root.tar .
              for release in 1 2; do
                docker import -c "ENV RELEASE=$release PATH=$bin:/bin PGHOST=/tmp PGDATABASE=postgres" -c 'USER nobody' -c 'STOPSIGNAL SIGINT' -c 'CMD ["sh", "/start"]' root.tar $P:$release
              done
              """
                  .formatted(stack.lab.folder()));
      String ready =
          "for _ in $(seq 200); do docker exec $P-db-1 psql -c 'select 1' >/dev/null 2>&1 && break; sleep 0.3; done\n";
      String rows =
          ready
              + "docker exec $P-db-1 psql -Atc \"select count(*), md5(string_agg(note, '' order by id)) from orders\"";
      stack
          .up()
          .sh(
              ready
                  + "docker exec $P-db-1 psql -c 'create table orders as select id, md5(random()::text) as note from generate_series(1, 50000) id'");
      String before = stack.sh(rows);
      stack.edit("@P:1'", "@P:2', healthcheck: {test: [CMD, 'false'], interval: 1h}");
      RecordingListener listener = new RecordingListener();

      assertThat(stack.sync(PlanOptions.SYNC, listener).message())
          .contains("exited with 1", "was put back");

      assertThat(listener.lines).contains("DELETE 25000");
      assertThat(stack.sh(rows)).isEqualTo(before).startsWith("50000|");
      stack.sh("docker rm -f $P-db-1; docker rmi $P:1 $P:2");
    }
  }

  private static List<Backup> backups(TestStack stack) {
    try (Fleet fleet = stack.fleet()) {
      return fleet.backups().list(new StackId(stack.name, "h1"));
    }
  }

  private static String exported(TestStack stack, String id) {
    try (Fleet fleet = stack.fleet()) {
      return stack.sh(
          "tar -tf "
              + fleet
                  .backups()
                  .export(
                      new StackId(stack.name, "h1"),
                      id,
                      stack.home.resolve("backup.tar"),
                      Progress.NONE));
    }
  }
}
