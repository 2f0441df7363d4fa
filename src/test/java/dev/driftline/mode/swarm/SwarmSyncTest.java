package dev.driftline.mode.swarm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.ContainerReport;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.report.swarm.NodeReport;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.RecordingListener;
import dev.driftline.fleet.TestStack;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.RegistryProxy;
import dev.driftline.lab.SwarmLab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Syncs of swarm stacks, on a real swarm. */
@EngineTest
@ExtendWith(SwarmLab.class)
class SwarmSyncTest {
  private static final String QUICK =
      "update_config: {monitor: 1s}, restart_policy: {delay: 100ms}";
  private static final PlanOptions PRUNE = PlanOptions.of(Flag.PRUNE);

  @TempDir Path home;

  @Test
  void rotatesChangedContentAndAnUnverifiedSecretOnlyOnRequest() {
    TestStack stack =
        SwarmStacks.of(
                home,
                """
                services:
                  a:
                    image: lab/app:1
                    configs: [page]
                    secrets: [key]
                    environment: {DB_PASSWORD: CANARY-1-password, HINT: "${API_TOKEN}"}
                    deploy: {placement: {constraints: [node.hostname == h1]}, %s}
                configs: {page: {file: page.txt}}
                secrets: {key: {file: key.txt}}
                """
                    .formatted(QUICK))
            .with("environment: {API_TOKEN: CANARY-2-token}")
            .write("page.txt", "first")
            .write("key.txt", "CANARY-3-old");
    stack.sh(
        "API_TOKEN=CANARY-2-token docker stack deploy -d --resolve-image never -c compose.yaml $P");
    stack.write("page.txt", "second").write("key.txt", "CANARY-4-new");
    assertThat(SwarmStacks.messages(stack.status(), "a")).contains("content unverified");
    assertThat(stack.steps(PlanOptions.SYNC)).containsExactly("create config page-v2", "update a");

    stack.assertSyncs(PlanOptions.SYNC.with(Flag.ROTATE_SECRETS, true));
    assertThat(stack.sh("docker exec $(docker ps -q -f name=${P}_a) cat /page /run/secrets/key"))
        .isEqualTo("secondCANARY-4-new");
    assertThat(stack.status().findings()).isEmpty();

    stack.write("key.txt", "CANARY-5-newer").edit("page.txt}", "page.txt, labels: {a: b}}");
    assertThat(stack.steps(PlanOptions.SYNC))
        .containsExactlyInAnyOrder("create secret key-v3", "update config page-v2", "update a");
    stack.assertSyncs();
    assertThat(stack.steps(PRUNE)).as("a rollback needs key-v2").isEmpty();
    stack.sh("docker service update -d --label-add a=b ${P}_a");
    assertThat(stack.steps(PRUNE)).containsExactly("update a", "remove secret key-v2");
    stack.assertSyncs(PRUNE);

    try (Fleet fleet = stack.fleet()) {
      String snapshot = Json.compact(fleet.snapshot(Scope.ALL));
      assertThat(snapshot + fleet.read(Scope.ALL)).doesNotContain("CANARY-");
      stack.write("snapshot.json", snapshot);
    }
    try (Fleet recorded =
        Fleets.recorded(
            Workspaces.read(stack.workspaceFile(), stack.computer()),
            stack.folder.resolve("snapshot.json"),
            stack.computer())) {
      StackReport report = recorded.read(stack.scope()).stacks().getFirst();
      assertThat(List.of(report.sync(), report.health()))
          .containsExactly(SyncState.IN_SYNC, Health.HEALTHY);
    }
  }

  @Test
  void changesOnlyWhatDiffersAndKeepsDataAndIgnoredFields() {
    TestStack stack =
        SwarmStacks.of(
                home,
                """
                x-app: &app {image: "lab/app:1", deploy: {%s}}
                services:
                  scaled: {<<: *app}
                  stored: {<<: *app, volumes: ["one:/v"]}
                  moved: {<<: *app}
                  old: {<<: *app}
                volumes: {one: {}, two: {}}
                """
                    .formatted(QUICK))
            .with("ignore: [scaled.environment.BUILD]");
    SwarmStacks.deployed(stack)
        .sh("docker service update -d --env-add BUILD=7 --replicas 2 ${P}_scaled");
    StackReport before = SwarmStacks.await(stack, report -> report.health() == Health.HEALTHY);
    stack
        .edit("  old: {<<: *app}\n", "")
        .edit("one:/v", "two:/v")
        .edit("moved: {<<: *app}", "moved: {<<: *app, deploy: {mode: global, " + QUICK + "}}");

    assertThat(stack.steps(PRUNE)).containsExactly("recreate moved", "update scaled", "remove old");
    SyncOutcome outcome = stack.sync(PRUNE, new RecordingListener());

    assertThat(outcome.succeeded()).isFalse();
    assertThat(outcome.after().findings().stream().filter(Finding::isDrift))
        .singleElement()
        .matches(finding ->
            finding.liftedBy() == Consent.MOUNT_CHANGE && "volumes./v".equals(finding.field()));
    assertThat(tasks(outcome.after(), "scaled")).hasSize(1).isSubsetOf(tasks(before, "scaled"));
    assertThat(tasks(outcome.after(), "moved")).hasSize(3);
    assertThat(
            stack.sh(
                "docker service inspect ${P}_scaled -f '{{.Spec.TaskTemplate.ContainerSpec.Env}}'"))
        .isEqualTo("[BUILD=7]");

    stack.assertSyncs(
        PlanOptions.of(Flag.REDEPLOY, Flag.ACCEPT_MOUNT_CHANGES)
            .forServices(Set.of("stored", "scaled")));
    assertThat(tasks(stack.status(), "scaled"))
        .hasSize(1)
        .doesNotContainAnyElementsOf(tasks(before, "scaled"));
    assertThat(tasks(stack.status(), "moved")).isEqualTo(tasks(outcome.after(), "moved"));
  }

  @Test
  void rerunsAOneShotAndFollowsATagThatMovedOnTheHost() {
    TestStack stack =
        SwarmStacks.of(
            home,
            """
            services:
              once: {image: 'lab/app:1', command: [echo, first], deploy: {restart_policy: {condition: none}}}
              a: {image: '@P:1', deploy: {placement: {constraints: [node.hostname == h1]}, %s}}
            """
                .formatted(QUICK));
    stack.sh("docker tag lab/app:1 $P:1");
    SwarmStacks.await(SwarmStacks.deployed(stack), report -> report.health() == Health.HEALTHY);
    stack.edit("first", "second").sh("docker tag lab/app:2 $P:1");

    assertThat(SwarmStacks.messages(stack.status(), "a")).contains("The tag has moved");
    stack.assertSyncs();

    assertThat(stack.sh("docker exec $(docker ps -q -f name=${P}_a) env"))
        .contains("APP_VERSION=2");
    assertThat(stack.status().health()).isEqualTo(Health.HEALTHY);
    stack.sh("docker service rm ${P}_a ${P}_once; docker rmi -f $P:1");
  }

  @Test
  void failsOnAJobsSecondRunAnOlderCrashLoopAndAGlobalServiceWithNoNode() {
    TestStack stack =
        SwarmStacks.deployed(
            SwarmStacks.of(
                home,
                """
                services:
                  job: {image: 'lab/app:1', command: ['true'], deploy: {mode: replicated-job, restart_policy: {condition: none}}}
                  loop: {image: 'lab/app:1', command: [sh, -c, 'sleep 3; exit 4'], deploy: {labels: [tier=one], %s}}
                  each: {image: 'lab/app:1', deploy: {mode: global, placement: {constraints: [node.role == manager]}}}
                """
                    .formatted(QUICK)));
    SwarmStacks.await(
        stack,
        report ->
            SwarmStacks.messages(report, "loop").contains("Crash loop")
                && SwarmStacks.service(report, "job").health() == Health.HEALTHY);
    stack
        .edit("['true']", "['false']")
        .edit("tier=one", "tier=two")
        .edit("node.role == manager", "node.hostname == absent");

    SyncOutcome outcome = stack.sync(PlanOptions.SYNC, new RecordingListener());
    stack.sh("docker stack services -q $P | xargs docker service rm");

    assertThat(outcome.succeeded()).isFalse();
    assertThat(outcome.message())
        .contains(
            "_job has a task that ended",
            "_loop is in a crash loop",
            "_each is global, and no node qualifies");
    assertThat(SwarmStacks.service(outcome.after(), "job").health()).isEqualTo(Health.DEGRADED);
  }

  @Test
  void failsWithTheTasksErrorWhateverTheFailureAction() {
    String service =
        "  %s: {image: 'lab/app:1', command: *command, stop_grace_period: 0s, deploy: {update_config: {failure_action: %1$s, monitor: 10s}, rollback_config: {monitor: 1s}, restart_policy: {delay: 100ms}}}\n";
    TestStack stack =
        SwarmStacks.deployed(
            SwarmStacks.of(
                home,
                "x-command: &command [sleep, '999']\nservices:\n"
                    + Stream.of("pause", "rollback", "continue")
                        .map(service::formatted)
                        .collect(Collectors.joining())
                    + "  old: {image: 'lab/app:1', deploy: {replicas: 0}}\n"));
    SwarmStacks.await(stack, report -> report.health() == Health.HEALTHY);
    stack
        .edit("[sleep, '999']", "[sh, -c, 'sleep 1; exit 3']")
        .edit(
            "  old: {image: 'lab/app:1', deploy: {replicas: 0}}\n",
            """
              fresh: {image: 'lab/app:1', command: *command, deploy: {update_config: {monitor: 10s}, restart_policy: {delay: 100ms}}}
              job: {image: 'lab/app:1', command: *command, deploy: {mode: replicated-job, restart_policy: {condition: none}}}
              nowhere: {image: 'lab/app:1', stop_grace_period: 0s, deploy: {placement: {constraints: [node.labels.disk == ssd]}}}
            """);

    SyncOutcome outcome = stack.sync(PRUNE, new RecordingListener());
    // Swarm may call a rollback complete while the restored task is still starting.
    StackReport restored =
        SwarmStacks.await(
            stack, report -> SwarmStacks.service(report, "rollback").health() == Health.HEALTHY);
    stack.sh(
        "docker service inspect ${P}_old; docker stack services -q $P | xargs docker service rm");

    String error = " Last error: task: non-zero exit (3).";
    assertThat(outcome.succeeded()).isFalse();
    assertThat(outcome.message())
        .contains(
            "_pause failed to update, and Swarm paused the update." + error,
            "_rollback was rolled back by Swarm." + error,
            "Swarm goes on with the update." + error,
            "_fresh is in a crash loop",
            "_job has a task that ended",
            "wants node.labels.disk == ssd, node has no such value");
    assertThat(SwarmStacks.service(outcome.after(), "fresh").health()).isEqualTo(Health.DEGRADED);
    assertThat(SwarmStacks.messages(restored, "rollback"))
        .contains("The last update was rolled back");
  }

  @Test
  void refusesAPlanOnceTheSpecChangedButNotOnceOnlyItsVersionDid() {
    TestStack stack =
        SwarmStacks.deployed(
            SwarmStacks.of(
                home, "services: {a: {image: 'lab/app:1', user: one, deploy: {replicas: 0}}}"));
    stack.edit("one", "two");
    try (Fleet fleet = stack.fleet()) {
      Plan plan = stack.plan(PlanOptions.SYNC);
      stack.sh("docker service update -d --label-add a=b ${P}_a");
      assertThat(fleet.apply(plan, new RecordingListener()).message()).contains("Plan again");
      stack.sh("docker service update -d --label-rm a ${P}_a");
      assertThat(fleet.apply(plan, new RecordingListener()).succeeded()).isTrue();
    }
  }

  @Test
  void pinsAnImageOfAPrivateRegistryAndMovesOnlyOnAPull() throws IOException {
    String image = Lab.PRIVATE_REGISTRY + "/@P:stable";
    TestStack stack =
        SwarmStacks.of(
            home,
            "services: {a: {image: '%s', deploy: {placement: {constraints: [node.hostname == h2]}, %s}}}"
                .formatted(image, QUICK));
    stack.write(
        "../.docker/config.json",
        "{\"auths\": {\"%s\": {\"auth\": \"%s\"}}}"
            .formatted(
                Lab.PRIVATE_REGISTRY,
                Base64.getEncoder().encodeToString("lab:lab-password".getBytes(UTF_8))));
    String publish =
        "export DOCKER_CONFIG=../.docker; docker tag lab/app:%s $I; docker push $I; docker rmi $I"
            .replace("$I", image.replace("@P", "$P"));
    stack.sh(publish.formatted(1));
    stack.assertSyncs();
    String running =
        "docker service inspect ${P}_a -f '{{.Spec.TaskTemplate.ContainerSpec.Image}}'";
    String first = stack.sh(running);
    assertThat(first).contains(":stable@sha256:");

    stack.sh(publish.formatted(2));
    assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();
    try (RegistryProxy proxy = new RegistryProxy(Lab.PRIVATE_REGISTRY);
        Fleet fleet = stack.fleetAt(proxy.on(stack.computer()), stack.lab.url("h1"))) {
      assertThat(
              SwarmStacks.messages(
                  fleet.checkForUpdates(stack.scope()).report().stacks().getFirst(), "a"))
          .contains("Update available");
    }
    stack.assertSyncs(PlanOptions.of(Flag.PULL));
    assertThat(stack.sh(running)).contains(":stable@sha256:").isNotEqualTo(first);
  }

  @Test
  void showsAStackOnceForTwoManagersAndNoTaskAsUnmanaged() {
    // No CANARY: the stack stays in the swarm, where another test looks for that word.
    TestStack stack =
        SwarmStacks.deployed(
            SwarmStacks.of(
                home,
                "services: {a: {image: 'lab/app:1', working_dir: '/${DIR_TOKEN:-PLANTED-6-dir}', deploy: {mode: global}}}"));
    TestStack stranger =
        SwarmStacks.deployed(
            SwarmStacks.of(home, "services: {b: {image: 'lab/app:1', deploy: {replicas: 0}}}"));
    SwarmStacks.await(stack, report -> report.health() == Health.HEALTHY);
    stack.write(
        "../all.yaml",
        "version: 1\nhosts: {h1: '%s', h2: '%s', h3: '%s'}\nstacks: {@P: {path: @P, mode: swarm, hosts: [h1, h2, h3]}}"
            .formatted(stack.lab.url("h1"), stack.lab.url("h2"), stack.lab.url("h3")));
    stack.sh(
        "docker node promote h2; until docker -H %s node ls; do sleep 0.3; done"
            .formatted(stack.lab.url("h2")));
    try (Fleet fleet =
        Fleets.live(
            Workspaces.read(home.resolve("all.yaml"), stack.computer()), stack.computer())) {
      Report report = fleet.read(Scope.ALL);
      assertThat(Json.compact(fleet.snapshot(Scope.ALL)).contains("PLANTED-6"))
          .as("a secret in another node's snapshot")
          .isFalse();

      assertThat(
              report.stacks().stream()
                  .filter(each -> Set.of(stack.name, stranger.name).contains(each.id().name())))
          .extracting(each -> each.id().host() + " " + each.sync().word())
          .containsExactly("h1 in-sync", "h1 unmanaged", "h3 unknown");
      assertThat(
              report
                  .stack(new StackId(stack.name, "h3"))
                  .orElseThrow()
                  .findings()
                  .getFirst()
                  .message())
          .contains("h3 is a worker, not a manager");
      assertThat(
              report.stacks().stream()
                  .filter(each -> each.sync() == SyncState.UNMANAGED)
                  .toList()
                  .toString())
          .doesNotContain(stack.name);
      assertThat(report.hosts().getFirst().nodes())
          .extracting(NodeReport::role)
          .containsExactly("leader", "manager", "worker");
    } finally {
      SwarmLab.demoteH2();
    }
  }

  private static List<String> tasks(StackReport stack, String service) {
    return SwarmStacks.service(stack, service).containers().stream()
        .map(ContainerReport::id)
        .toList();
  }
}
