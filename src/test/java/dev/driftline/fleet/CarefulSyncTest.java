package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Syncs that would end well on paper, and lose data or hide a failure. */
@EngineTest
class CarefulSyncTest {
  /** Leaves /v/both behind if two of it ever run at once. */
  private static final String ONE_WRITER =
      "image: 'lab/app:1', command: [sh, -c, 'mkdir /v/lock || touch /v/both; trap \"rmdir /v/lock; exit\" TERM; sleep 999 & wait']";

  @TempDir Path home;

  private TestStack deployed(String keys) {
    return new TestStack(home, "services: {a: {image: 'lab/app:1', " + keys + "}}").up();
  }

  @Test
  void aRenamedServiceNeverRunsBesideItsOldSelf() {
    try (TestStack stack =
        new TestStack(
                home,
                "{services: {old: {"
                    + ONE_WRITER
                    + ", volumes: ['store:/v']}}, volumes: {store: {}}}")
            .up()) {
      stack.edit("old:", "a:");
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
      assertThat(stack.plan(SyncTest.PRUNE).cautions())
          .anyMatch(caution -> caution.contains("/data in volume"));
      stack.assertSyncs(SyncTest.PRUNE);
      assertThat(stack.sh("docker exec $P-a-1 ls /v")).isEqualTo("lock");
    }
  }

  @Test
  void aRenamedProjectNeverRunsBesideItsOldSelf() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {" + ONE_WRITER + ", volumes: ['./v:/v']}}")) {
      try {
        stack.sh("docker-compose -p $P-old up -d");
        assertThat(stack.sync().succeeded()).isFalse();
        assertThat(stack.containers()).isEmpty();
        stack.sh("docker stop $P-old-a-1");
        stack.assertSyncs();
      } finally {
        stack.lab.clean("h1", stack.name + "-old");
      }
    }
  }

  @Test
  void aHandMadeCopyGoesAndTheOriginalStays() {
    try (TestStack stack = deployed("network_mode: none")) {
      stack.sh(
          """
          docker inspect -f '{{range $k, $v := .Config.Labels}}{{$k}}={{$v}}{{println}}{{end}}' $P-a-1 >labels
          docker run -d --name $P-0copy --label-file labels --network none lab/app:1\
          """);
      assertThat(stack.steps(PlanOptions.SYNC)).containsExactly("remove 0copy");
    }
  }

  @Test
  void aLinkOnTheDefaultBridgeFollowsItsTarget() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {a: {image: 'lab/app:1', network_mode: bridge, links: ['b:db']}, b: {image: 'lab/app:1', network_mode: bridge, hostname: one}}")
            .up()) {
      stack.edit("one", "two").assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 ping -c1 db")).contains("1 packets received");
    }
  }

  @Test
  void aRemovedParentGetsItsAnonymousVolumesBack() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {a: {image: 'lab/app:1', volumes_from: [store]}, store: {image: 'lab/app:1', volumes: [/shared]}}")
            .up()) {
      stack.sh("docker exec $P-a-1 touch /shared/kept /data/kept; docker rm -f $P-store-1");
      stack.assertSyncs();
      assertThat(
              stack
                  .sh(
                      "for c in a store; do docker exec $P-$c-1 find /shared /data -name kept; done")
                  .lines())
          .hasSize(4);
    }
  }

  @Test
  void servicesSwapTheirFixedAddresses() {
    IntFunction<String> compose =
        first ->
            """
            services:
              a: {image: 'lab/app:1', networks: {default: {ipv4_address: 10.249.0.%d}}}
              b: {image: 'lab/app:1', networks: {default: {ipv4_address: 10.249.0.%d}}}
            networks: {default: {ipam: {config: [{subnet: 10.249.0.0/24}]}}}
            """
                .formatted(first, 17 - first);
    try (TestStack stack = new TestStack(home, compose.apply(8)).up()) {
      stack.write("compose.yaml", compose.apply(9)).assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 hostname -i")).isEqualTo("10.249.0.9");
    }
  }

  @Test
  void anUnsetVariableInALabelsNameMakesTheStackUnknown() {
    try (TestStack stack =
        new TestStack(
            home, "services: {a: {image: 'lab/app:1', labels: ['routers.${SITE}.rule=x']}}")) {
      stack.sh("SITE=shop docker-compose up -d");
      assertThat(stack.status().sync()).isEqualTo(SyncState.UNKNOWN);
    }
  }

  @Test
  void anIgnoredImageIsNotFetched() {
    try (TestStack stack = deployed("hostname: one").with("ignore: [a.image]")) {
      stack.edit("one", "two").edit("lab/app:1", Lab.REGISTRY + "/absent:1").assertSyncs();
      assertThat(stack.inspect("a-1", "{{.Config.Hostname}} {{.Config.Image}}"))
          .matches("two (docker.io/)?lab/app:1");
    }
  }

  @Test
  void aStoppedServiceTakesAPulledImage() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: '" + Lab.REGISTRY + "/@P:1'}}")) {
      String image = Lab.REGISTRY + "/" + stack.name + ":1";
      stack.sh("docker tag lab/app:1 " + image);
      stack.up().sh("docker stop $P-a-1");
      stack.lab.sh(
          "h2", "R=" + image + "; docker tag lab/app:2 $R; docker push -q $R; docker rmi $R");
      stack.assertSyncs(PlanOptions.of(Flag.PULL));
      assertThat(stack.sh("docker exec $P-a-1 sh -c 'echo $APP_VERSION'")).isEqualTo("2");
    }
  }

  @Test
  void aReleaseThatPassesOneHealthCheckAndCrashesIsReverted() {
    try (TestStack stack = deployed("tty: false").settlingFor(10)) {
      String id = stack.inspect("a-1", "{{.Id}}");
      stack.edit(
          "tty: false",
          "command: [sh, -c, 'sleep 2; exit 1'], healthcheck: {test: 'true', interval: 100ms}");
      assertThat(stack.sync().message()).contains("exited with 1");
      assertThat(stack.inspect("a-1", "{{.Id}} {{.State.Running}}")).isEqualTo(id + " true");
    }
  }

  @Test
  void aServiceThatFailsWhileALaterOneChangesFailsTheSync() {
    String compose =
        """
        services:
          a: {image: 'lab/app:1', hostname: one, volumes: ['./v:/v'], command: [sh, -c, 'trap exit TERM; until test -e /v/two; do sleep 0.1; done; touch /v/dead; exit 7']}
          b: {image: 'lab/app:1', hostname: one, volumes: ['./v:/v'], depends_on: [a], post_start: [{command: [sh, -c, 'test $$HOSTNAME != two || { touch /v/two; until test -e /v/dead; do sleep 0.1; done; }']}]}
        """;
    try (TestStack stack = new TestStack(home, compose).settlingLonger().up()) {
      SyncOutcome outcome = stack.edit("hostname: one", "hostname: two").sync();
      assertThat(outcome.succeeded()).isFalse();
      assertThat(outcome.message()).contains("a-1 exited with 7");
    }
  }

  @Test
  void anUpdateInPlaceFailsWhileTheContainerDoes() {
    try (TestStack stack =
        deployed("mem_limit: 64m, healthcheck: {test: 'false', interval: 200ms, retries: 1}")) {
      assertThat(stack.edit("64m", "96m").sync().message()).contains("is unhealthy");
    }
  }

  @Test
  void aBareVariableThatThisComputerLacksMakesTheStackUnknown() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: 'lab/app:1', environment: [REGION]}}")) {
      stack.sh("REGION=eu docker-compose up -d");
      StackReport report = stack.status();
      assertThat(report.sync()).isEqualTo(SyncState.UNKNOWN);
      assertThat(report.findings().getFirst().message())
          .contains("compose.yaml:1: REGION is not set");
      assertThat(stack.with("environment: {REGION: eu}").status().sync())
          .isEqualTo(SyncState.IN_SYNC);
    }
  }

  @Test
  void aBareNameInAnEnvFileMakesTheStackUnknownOnlyWhereTheContainerHasIt() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: 'lab/app:1', env_file: app.env}}")
            .write("app.env", "MODE=one\nREGION\nNEVER_SET\n")) {
      stack.sh("REGION=eu docker-compose up -d");
      StackReport report = stack.status();
      assertThat(report.sync()).isEqualTo(SyncState.UNKNOWN);
      assertThat(report.findings().getFirst().message()).contains("app.env:2: REGION is not set");
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();

      stack.write("app.env", "MODE=one\nREGION=us\nREGION\n");
      assertThat(stack.plan(PlanOptions.SYNC).cautions())
          .anyMatch(caution -> caution.contains("app.env:3: REGION is not set, so its fallback"));

      assertThat(stack.with("environment: {REGION: eu}").status().findings()).isEmpty();
      assertThat(stack.write("app.env", "MODE=two\nREGION\nNEVER_SET\n").status().sync())
          .isEqualTo(SyncState.DRIFTED);
    }
  }

  @Test
  void anImageBuiltUnderItsLegacyNameIsNotDrift() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {build: .}}").write("Dockerfile", "FROM lab/app:1")) {
      stack.sh(
          "docker tag lab/app:1 ${P}_a; docker-compose --compatibility up -d --no-build; docker rmi ${P}_a");
      assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);
    }
  }
}
