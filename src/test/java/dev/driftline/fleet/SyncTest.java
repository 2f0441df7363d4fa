package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.updates.Update;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.LabEngine;
import dev.driftline.lab.LocalServer;
import dev.driftline.lab.RegistryProxy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class SyncTest {
  static final PlanOptions PRUNE = PlanOptions.of(Flag.PRUNE);
  static final PlanOptions ACCEPT = PlanOptions.of(Flag.ACCEPT_MOUNT_CHANGES);
  private static final PlanOptions PULL = PlanOptions.of(Flag.PULL);

  @TempDir Path home;

  @Test
  void deploysInDependencyOrderAndComposeCanTakeItDown() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              web: {image: 'lab/app:1', command: [sh, -c, 'test -e /v/migrated && trap exit TERM && { sleep 999 & wait; }'], volumes: ['store:/v'],
                    depends_on: {migrate: {condition: service_completed_successfully}}}
              migrate: {image: 'lab/app:1', command: [sh, -c, 'test -e /v/ready && sleep 1 && touch /v/migrated'], volumes: ['store:/v'],
                        depends_on: {db: {condition: service_healthy}}}
              db: {image: 'lab/app:1', command: [sh, -c, 'sleep 1; touch /v/ready; trap exit TERM; sleep 999 & wait'], volumes: ['store:/v'],
                   healthcheck: {test: 'test -e /v/ready', interval: 300ms, retries: 100}}
            volumes: {store: {}}
            """)) {
      assertThat(stack.status().sync()).isEqualTo(SyncState.MISSING);
      assertThat(stack.steps(PlanOptions.SYNC))
          .containsExactly(
              "create network default",
              "create volume store",
              "create db-1",
              "create migrate-1",
              "create web-1");
      stack.assertSyncs();
      assertThat(stack.status().health()).isEqualTo(Health.HEALTHY);
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
      assertThat(stack.sh("docker-compose ps --services | sort").lines())
          .containsExactly("db", "web");
      stack.sh("docker-compose down");
      assertThat(stack.containers()).isEmpty();
    }
  }

  @Test
  void updatesInPlaceStartsAndScalesWithoutReplacing() {
    LabEngine.assumeDocker("every change recreates");
    try (TestStack stack =
        new TestStack(
                home,
                """
                services:
                  a: {image: 'lab/app:1', mem_limit: 64m, restart: always}
                  b: {image: 'lab/app:1', scale: 2}
                  c: {image: 'lab/app:1'}
                """)
            .up()) {
      String id = stack.inspect("a-1", "{{.Id}}");
      stack.sh(
          "docker-compose up -d --scale b=3; docker update --memory 96m --restart no $P-a-1; docker stop $P-a-1 $P-b-1; docker pause $P-c-1");
      assertThat(stack.steps(PlanOptions.SYNC))
          .containsExactlyInAnyOrder("update a-1", "start a-1", "start c-1", "remove b-1");
      stack.assertSyncs();
      assertThat(stack.inspect("a-1", "{{.Id}} {{.HostConfig.Memory}}"))
          .isEqualTo(id + " 67108864");
    }
  }

  @Test
  void aReplacementKeepsAnonymousVolumesIgnoredValuesAndTheWorkingDir() {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {image: 'lab/app:1', environment: {BUILD: one}, volumes: [/anonymous, './state:/state']}}")) {
      stack.sh(
          "mkdir server; cp compose.yaml server; cd server; docker-compose -p $P up -d; docker exec $P-a-1 touch /anonymous/kept /data/kept /state/kept");
      stack
          .with("ignore: [a.environment.BUILD]")
          .edit("one", "two")
          .edit("app:1", "app:2")
          .assertSyncs();
      assertThat(
              stack.sh(
                  "docker exec $P-a-1 sh -c 'ls /anonymous/kept /data/kept /state/kept >/dev/null && echo $BUILD $APP_VERSION'"))
          .isEqualTo("one 2");
      assertThat(
              stack.inspect(
                  "a-1", "{{index .Config.Labels \"com.docker.compose.project.working_dir\"}}"))
          .endsWith("/server");
      assertThat(stack.containers()).containsExactly("a-1");
    }
  }

  @Test
  void servicesFollowTheContainerWhoseNamespaceTheyShare() {
    try (TestStack stack =
        new TestStack(
                home,
                """
                services:
                  vpn: {image: 'lab/app:1'}
                  app: {image: 'lab/app:1', network_mode: 'service:vpn'}
                  watcher: {image: 'lab/app:1', depends_on: {vpn: {condition: service_started, restart: true}}}
                """)
            .up()) {
      PlanOptions redeploy = PlanOptions.of(Flag.REDEPLOY).forServices(Set.of("vpn"));
      assertThat(stack.steps(redeploy))
          .containsExactlyInAnyOrder("recreate vpn-1", "recreate app-1", "restart watcher-1");
      stack.assertSyncs(redeploy);
      assertThat(stack.inspect("app-1", "{{.HostConfig.NetworkMode}}"))
          .isEqualTo("container:" + stack.inspect("vpn-1", "{{.Id}}"));

      stack.sh("docker restart $P-vpn-1");
      assertThat(stack.status().findingsOf("app"))
          .extracting(Finding::field, Finding::remedy)
          .containsExactly(org.assertj.core.groups.Tuple.tuple("network_mode", Remedy.START));
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-app-1 ls /sys/class/net")).contains("eth0");
    }
  }

  @Test
  void swapsPortsBetweenServicesAndTakesOverFromAPrunedOrphan() {
    int one = TestStack.port();
    int two = TestStack.port();
    String file =
        "services: {a: {image: 'lab/app:1', ports: ['%d:80']}, %s: {image: 'lab/app:1', ports: ['%d:80']}}";
    try (TestStack stack = new TestStack(home, file.formatted(one, "b", two)).up()) {
      stack.write("compose.yaml", file.formatted(two, "b", one)).assertSyncs();
      stack.write("compose.yaml", file.formatted(two, "c", one));
      assertThat(stack.sync().succeeded()).isFalse();
      assertThat(stack.containers()).containsExactly("a-1", "b-1");
      stack.assertSyncs(PRUNE);
      assertThat(stack.containers()).containsExactly("a-1", "c-1");
    }
  }

  @Test
  void recreatesANetworkUnderItsContainersUnlessAStrangerIsOnIt() {
    try (TestStack stack =
        new TestStack(
                home,
                "{services: {a: {image: 'lab/app:1'}, b: {image: 'lab/app:1'}}, networks: {default: {internal: false}}}")
            .up()) {
      String id = stack.inspect("a-1", "{{.Id}}");
      stack
          .edit("false", "true")
          .sh("docker run -d --name $P-stranger --network ${P}_default lab/app:1");
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
      assertThat(stack.plan(PlanOptions.SYNC).leftAlone())
          .singleElement()
          .satisfies(left -> assertThat(left.message()).contains("stranger"));
      stack.sh("docker rm -f $P-stranger");
      stack.assertSyncs();
      assertThat(stack.inspect("a-1", "{{.Id}}")).isEqualTo(id);
      assertThat(
              stack.sh(
                  "docker exec $P-a-1 ping -c1 b >/dev/null; docker network inspect -f '{{.Internal}}' ${P}_default"))
          .isEqualTo("true");
    }
  }

  @Test
  void aChangedWritableMountWaitsForConsentWhileTheRestIsSynced() {
    try (TestStack stack =
        new TestStack(
                home,
                "services: {a: {image: 'lab/app:1', volumes: ['./old:/v']}, b: {image: 'lab/app:1', hostname: one}}")
            .up()) {
      stack.edit("./old", "./new").edit("one", "two");
      assertThat(stack.steps(PlanOptions.SYNC)).containsExactly("recreate b-1");
      assertThat(stack.sync().succeeded()).isFalse();
      assertThat(stack.plan(PlanOptions.SYNC).leftAlone())
          .extracting(Finding::liftedBy)
          .containsExactly(Consent.MOUNT_CHANGE);
      assertThat(stack.plan(ACCEPT).cautions())
          .anyMatch(caution -> caution.contains("without the data"));
      stack.assertSyncs(ACCEPT);
    }
  }

  @Test
  void refusesAPlanOnceTheFilesOrTheHostMovedOn() {
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: 'lab/app:1', hostname: one}}").up()) {
      String id = stack.inspect("a-1", "{{.Id}}");
      for (Runnable change :
          List.<Runnable>of(
              () -> stack.edit("two", "three"),
              () -> stack.sh("docker update --restart always $P-a-1"))) {
        stack.write("compose.yaml", "services: {a: {image: 'lab/app:1', hostname: two}}");
        try (Fleet fleet = stack.fleet()) {
          Plan plan = fleet.plan(stack.scope(), PlanOptions.SYNC).getFirst();
          change.run();
          assertThat(fleet.apply(plan, new RecordingListener()).message()).contains("Plan again");
        }
      }
      assertThat(stack.inspect("a-1", "{{.Id}}")).isEqualTo(id);
    }
  }

  @Test
  void pullsWhatIsAbsentAndTakesAnUpdateOnlyOnRequest() throws IOException {
    // This computer's proxy leads nowhere, so only the host can ask the registry.
    try (TestStack stack =
            new TestStack(home, "services: {a: {image: '" + Lab.REGISTRY + "/@P:1'}}");
        LocalServer proxy = LocalServer.tcp((_, _) -> {});
        Fleet fleet =
            stack.fleetAt(RegistryProxy.on(stack.computer(), proxy), stack.lab.url("h1"))) {
      String publish =
          "R="
              + Lab.REGISTRY
              + "/"
              + stack.name
              + ":1; docker tag lab/app:%d $R; docker push -q $R; docker rmi $R";
      stack.lab.sh("h2", publish.formatted(1));
      assertThat(stack.steps(PlanOptions.SYNC).getFirst()).startsWith("pull ");
      stack.assertSyncs();
      String id = stack.inspect("a-1", "{{.Id}}");
      stack.assertSyncs(PULL);
      assertThat(stack.inspect("a-1", "{{.Id}}")).isEqualTo(id);
      assertThat(fleet.checkForUpdates(stack.scope()).updates().getFirst().state())
          .isEqualTo(Update.State.UNKNOWN);
      if (LabEngine.isPodman()) {
        return; // it can ask a registry only by pulling
      }

      stack.lab.sh("h2", publish.formatted(2));
      StackReport checked = fleet.checkForUpdates(stack.scope()).report().stacks().getFirst();
      assertThat(checked.sync()).isEqualTo(SyncState.IN_SYNC);
      assertThat(checked.findings())
          .singleElement()
          .satisfies(note -> assertThat(note.message()).startsWith("Update available"));
      stack.assertSyncs(PULL);
      assertThat(stack.sh("docker exec $P-a-1 sh -c 'echo $APP_VERSION'")).isEqualTo("2");
    }
  }

  @Test
  void buildsAnAbsentImageAndAgainWhenTheContextChanges() {
    try (TestStack stack = new TestStack(home, "services: {a: {build: app}}")) {
      stack
          .write("app/Dockerfile", "FROM lab/app:1\nCOPY note /note\n")
          .write("app/note", "one")
          .assertSyncs();
      assertThat(stack.status().findings()).isEmpty();
      stack.write("app/note", "two");
      assertThat(stack.steps(PlanOptions.SYNC))
          .containsExactly("build a", "backup a-1", "recreate a-1");
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 cat /note")).isEqualTo("two");
    }
  }

  @Test
  void anInlineConfigThatLeftTheFileIsDrift() {
    try (TestStack stack =
        new TestStack(
            home,
            "{services: {a: {image: 'lab/app:1', configs: [c]}}, configs: {c: {content: one}}}")) {
      stack.assertSyncs();
      assertThat(stack.edit(", configs: [c]", "").status().findings())
          .extracting(Finding::field)
          .containsExactly("configs.c");
      stack.assertSyncs();
      stack.sh("docker exec $P-a-1 test ! -e /c");
    }
  }

  @Test
  void runsHooksAroundAReplacement() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              a:
                image: lab/app:1
                pre_start: [{command: [sh, -c, 'echo prepare $$APP_VERSION $$STEP >>/data/log'], environment: {STEP: first}}]
                post_start: [{command: [sh, -c, 'echo start $$APP_VERSION >>/data/log']}]
                pre_stop: [{command: [sh, -c, 'echo stop $$APP_VERSION >>/data/log']}]
            """)) {
      stack.assertSyncs();
      stack.edit("app:1", "app:2").assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 cat /data/log").lines())
          .containsExactly("prepare 1 first", "start 1", "stop 1", "prepare 2 first", "start 2");
    }
  }

  @Test
  void anUnsetVariableThatWouldBlankALiveValueMakesTheStackUnknown() {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {image: 'lab/app:1', environment: {A: '${A}', B: '${B:-plain}', C: '${C}'}}}")) {
      stack.sh("A=live B=tuned docker-compose up -d");
      assertThat(stack.status().sync()).isEqualTo(SyncState.UNKNOWN);
      assertThat(stack.status().findings().getFirst().message())
          .contains("compose.yaml:1", "A is not set");
      assertThat(stack.steps(PRUNE)).isEmpty();
      stack.write(".env", "A=live\n");
      assertThat(stack.plan(PlanOptions.SYNC).cautions())
          .satisfiesExactly(
              caution -> assertThat(caution).contains("B is not set", "fallback"),
              caution -> assertThat(caution).contains("C is not set", "empty"));
    }
  }
}
