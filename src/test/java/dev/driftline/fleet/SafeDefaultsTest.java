package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.SyncState;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class SafeDefaultsTest {
  private static final String APP = "image: 'lab/app:1', stop_grace_period: 0s";
  private static final PlanOptions PRUNE = PlanOptions.of(Flag.PRUNE);
  @TempDir Path home;

  @Test
  void envFilesThatOnlyTheHostHasAreRead() {
    try (GitStack stack = new GitStack(home)) {
      String compose =
          "services: {a: {image: 'lab/app:${TAG:-1}', stop_grace_period: 0s, env_file: [a.env, %s/b.env], environment: {MODE: old, DB_PASSWORD: '${DB_PASSWORD:-changeme}'}}}"
              .formatted(home.resolve("server"));
      stack.commit("Add", compose);
      stack.sh(
          "cp -r . ../server; cd ../server; printf 'TAG=2\\nDB_PASSWORD=hunter2\\n' >.env; echo MORE=yes >a.env; echo MOST=yes >b.env; docker-compose -p $P up -d");
      assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);

      stack.commit("Change", compose.replace("old", "new"));
      stack.assertSyncs();

      assertThat(stack.sh("docker exec $P-a-1 env").lines())
          .contains("APP_VERSION=2", "DB_PASSWORD=hunter2", "MORE=yes", "MOST=yes", "MODE=new");
    }
  }

  @Test
  void downKeepsTheStacksPlaceOnTheHost() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {a: {%s, environment: {MODE: '${MODE:-dev}'}, volumes: ['./state:/state']}}"
                    .formatted(APP))
            .settlingFor(0)) {
      stack.sh(
          "cp -r . ../server; cd ../server; echo MODE=live >.env; echo 'services: {a: {user: nobody}}' >prod.yaml; docker-compose -p $P -f compose.yaml -f prod.yaml up -d; touch state/kept");
      PlanOptions down = PlanOptions.SYNC.toward(new Goal.Down());
      stack.assertSyncs(down);
      stack.assertSyncs(PlanOptions.SYNC.toward(Goal.Rollback.undoing(1)));
      stack.assertSyncs(down);
      assertThat(stack.plan(PlanOptions.SYNC).leftAlone())
          .singleElement()
          .matches(finding -> finding.liftedBy() == Consent.DROPPED_FILE);
      stack.assertSyncs(PlanOptions.of(Flag.ACCEPT_DROPPED_FILES));
      assertThat(
              stack.sh(
                  "docker exec $P-a-1 sh -c 'echo $MODE; ls /state'; docker volume ls -q -f name=$P-driftline-kept"))
          .isEqualTo("live\nkept");
    }
  }

  @ParameterizedTest
  @CsvSource({"-f compose.yaml -f prod.yaml, prod.yaml", "--env-file prod.env, prod.env"})
  void aFileThatTheStackWasDeployedWithWaitsForADecision(String flags, String file) {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {%s, environment: {MODE: '${MODE:-dev}'}}, b: {%<s}}".formatted(APP))) {
      stack
          .write("prod.yaml", "services: {a: {environment: {MODE: prod}}}")
          .write("prod.env", "MODE=prod")
          .sh("docker-compose " + flags + " up -d");

      Plan plan = stack.plan(PRUNE);
      assertThat(plan.operations()).isEmpty();
      assertThat(plan.leftAlone())
          .singleElement()
          .extracting(Finding::message)
          .asString()
          .contains("deployed with " + file);
      stack.assertSyncs(PlanOptions.of(Flag.ACCEPT_DROPPED_FILES));
      stack.edit(":-dev", ":-test").assertSyncs();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "portainer/portainer-ce:2, Portainer, HOME/custom:HOME/custom",
    "louislam/dockge:1, Dockge, HOME/custom:/app/stacks",
    "ghcr.io/moghtech/komodo-periphery:1, Komodo, HOME/other:HOME/custom"
  })
  void aManagerIsKnownByTheFolderThatItMounts(String image, String manager, String mount) {
    try (TestStack stack =
        new TestStack(home, "services: {a: {%s, environment: [MODE=old]}}".formatted(APP))) {
      stack.sh(
          "mkdir -p ../custom; cp -r . ../custom/shop; cd ../custom/shop; docker-compose -p $P up -d");
      assertThat(stack.edit("old", "new").plan(PlanOptions.SYNC).cautions())
          .anyMatch(caution -> caution.contains("deployed from " + home.resolve("custom/shop")));

      stack.sh(
          "docker tag lab/app:1 %s; docker run -d --stop-timeout 0 --name $P-manager -v %s %1$s; docker rmi -f %1$s"
              .formatted(image, mount.replace("HOME", home.toString())));

      assertThat(stack.plan(PlanOptions.SYNC).leftAlone())
          .singleElement()
          .matches(finding ->
              finding.liftedBy() == Consent.TAKE_OVER && finding.message().startsWith(manager));
    }
  }

  @Test
  void anonymousVolumesComeBackAfterDownAndAfterPruning() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {%s, volumes: [/more]}, b: {%<s}}".formatted(APP))) {
      stack
          .up()
          .sh("docker exec $P-a-1 touch /data/one /more/two; docker exec $P-b-1 touch /data/three");
      stack.assertSyncs(PlanOptions.SYNC.toward(new Goal.Down()));
      stack.assertSyncs();
      stack.edit("b:", "c:").assertSyncs(PRUNE);
      stack.edit("c:", "b:").assertSyncs(PRUNE);

      assertThat(
              stack.sh("docker exec $P-a-1 find /data /more -type f; docker exec $P-b-1 ls /data"))
          .isEqualTo("/data/one\n/more/two\nthree");
      assertThat(stack.sh("docker volume ls -q -f name=$P-driftline-kept"))
          .isEqualTo(stack.name + "-driftline-kept-c-1");
    }
  }

  @Test
  void aStrayIsSetAsideOnlyOnRequestAndComesBackOnAFailure() {
    int port = TestStack.port();
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {%s, ports: ['%d:80'], command: [sh, -c, 'exit 1']}}"
                .formatted(APP, port))) {
      String id =
          stack.sh(
              "docker run -d --stop-timeout 0 --restart always --name $P-a-1 -p %d:80 lab/app:2"
                  .formatted(port));
      String state =
          "docker inspect -f '{{.Name}} {{.State.Running}} {{.HostConfig.RestartPolicy.Name}}' "
              + id;
      assertThat(stack.status().findingsOf("a"))
          .extracting(Finding::remedy)
          .containsOnly(Remedy.MANUAL);
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();

      assertThat(
              stack
                  .settlingLonger()
                  .sync(PlanOptions.of(Flag.REPLACE_STRAYS), new RecordingListener())
                  .succeeded())
          .isFalse();
      assertThat(stack.sh(state)).isEqualTo("/" + stack.name + "-a-1 true always");

      stack.edit("exit 1", "sleep 600").assertSyncs(PlanOptions.of(Flag.REPLACE_STRAYS));
      assertThat(stack.sh(state))
          .isEqualTo("/" + stack.name + "-a-1-replaced-" + id.substring(0, 12) + " false no");
    }
  }

  @Test
  void aPlanListsEveryFieldAndAFailureSaysWhereEachServiceStands() {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {%s, mem_limit: 64m, environment: [MODE=old]}, b: {%<s, environment: [MODE=old], command: [sh, -c, '[ $$MODE = old ] && sleep 600; sleep 8; false'], depends_on: [a], healthcheck: {test: '[ $$MODE = old ]', interval: 1s, start_period: 1m}}, c: {%<s, environment: [MODE=old], depends_on: {b: {condition: service_healthy}}}}"
                .formatted(APP))) {
      stack
          .up()
          .sh(
              "docker update -m 96m --memory-swap 192m $P-a-1; sed -i s/MODE=old/MODE=new/g compose.yaml");
      Plan plan = stack.plan(PlanOptions.SYNC);

      assertThat(plan.changes(plan.operations().getFirst()))
          .extracting(change -> change.field() + " " + change.from() + " " + change.to())
          .contains("environment.MODE old new", "mem_limit 96m 64m");
      assertThat(stack.sync().message())
          .endsWith(
              "What ran before as b runs again, as it was. Changed, and not undone: %s-a-1. Not changed: %<s-c-1."
                  .formatted(stack.name));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          DB_PASSWORD: '${DB_PASSWORD}'     | false | UNKNOWN
          DB_PASSWORD: '${X}'               | false | UNKNOWN
          URL: 'pg://app:${DB_PASS}@db/app' | false | UNKNOWN
          DB_PASSWORD: '${DB_PASSWORD:-}'   | false | MISSING
          MODE: '${MODE}'                   | false | MISSING
          DB_PASSWORD: '${DB_PASSWORD}'     | true  | IN_SYNC
          """)
  void aBlankSecretIsDeployedOnlyWhereItIsMeant(
      String variable, boolean running, SyncState expected) {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {%s, network_mode: none, environment: {%s}}}"
                .formatted(APP, variable))) {
      assertThat((running ? stack.up() : stack).status().sync()).isEqualTo(expected);
    }
  }

  @Test
  void aDefaultNeverReplacesALiveSecret() {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {%s, network_mode: none, environment: {DB_PASSWORD: '${DB_PASSWORD:-changeme}'}}}"
                .formatted(APP))) {
      stack.sh("DB_PASSWORD=hunter2 docker-compose up -d");
      assertThat(stack.status().sync()).isEqualTo(SyncState.UNKNOWN);
    }
  }
}
