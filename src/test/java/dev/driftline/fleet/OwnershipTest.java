package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.StackId;
import dev.driftline.drift.check.Undeclared;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Kind;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class OwnershipTest {
  private static final String PLAIN = "services: {a: {image: 'lab/app:1'}}";
  private static final String STORING =
      "{services: {a: {image: 'lab/app:1', volumes: ['vault:/v']}}, volumes: {vault: {}}}";

  @TempDir Path home;

  private static Finding ownership(TestStack stack) {
    List<Finding> findings = stack.status().findings();
    return findings.stream()
        .filter(finding -> finding.kind() == Kind.OWNERSHIP)
        .findFirst()
        .orElseThrow(() -> new AssertionError(findings));
  }

  private static void assertBlocked(TestStack stack, String... words) {
    Finding finding = ownership(stack);
    assertThat(finding.message()).contains(words);
    assertThat(finding.remedy()).isEqualTo(Remedy.MANUAL);
    String everything =
        "docker ps -a -f name=$P --format '{{.ID}} {{.State}}'; docker volume ls -qf name=$P";
    String before = stack.sh(everything);
    assertThat(stack.sync(SyncTest.PRUNE, new RecordingListener()).succeeded()).isFalse();
    assertThat(stack.sh(everything)).isEqualTo(before);
  }

  @Test
  void aNameOrPortHeldByAStranger() {
    int port = TestStack.port();
    try (TestStack stack =
        new TestStack(home, "services: {a: {image: 'lab/app:1', container_name: @P-db}}")) {
      stack.sh("docker run -d --name $P-db -p 127.0.0.1:" + port + ":80 lab/app:2");
      assertBlocked(stack, "The name " + stack.name + "-db", "started by hand");
      assertBlocked(
          stack.edit("container_name: @P-db", "ports: ['" + port + ":80']"),
          "Port " + port + "/tcp",
          stack.name + "-db");
      stack.edit(":80'", ":80/udp'").assertSyncs();
    }
  }

  @Test
  void oneProjectDeployedFromTwoFoldersIsNeverPruned() {
    try (TestStack stack = new TestStack(home, PLAIN)) {
      stack
          .write(
              "other/compose.yaml", "services: {x: {image: 'lab/app:1'}, y: {image: 'lab/app:1'}}")
          .sh("cd other; docker-compose -p $P up -d");
      assertBlocked(stack, "already runs from", "/other");
      stack.up().assertSyncs(SyncTest.PRUNE);
      assertThat(ownership(stack).message()).contains("2 folders", "/other");
      assertThat(stack.containers()).containsExactly("a-1", "x-1", "y-1");
    }
  }

  @Test
  void oneProjectClaimedByTwoStacks() {
    try (TestStack stack =
        new TestStack(home, PLAIN)
            .alsoInWorkspace("  rival: {path: @P, hosts: [h1], overrides: {h1: {project: @P}}}")) {
      assertBlocked(stack, "rival also claims");
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource({
    "Coolify, coolify.managed=true",
    "doco-cd, cd.doco.metadata.manager=doco-cd",
    "Portainer, com.docker.compose.project.working_dir=/data/compose/7",
    "Komodo, com.docker.compose.project.working_dir=/etc/komodo/stacks/a"
  })
  void aComposeBasedManagerIsTakenOverWithoutARestart(String manager, String label) {
    try (TestStack stack = new TestStack(home, PLAIN).up()) {
      stack.sh(
          """
          docker inspect -f '{{range $k, $v := .Config.Labels}}{{$k}}={{$v}}{{println}}{{end}}' $P-a-1 >labels
          docker rm -f $P-a-1
          docker run -d --name $P-a-1 --label-file labels --label %s --network ${P}_default --network-alias a --network-alias $P-a-1 lab/app:1
          """
              .formatted(label));
      String before = stack.inspect("a-1", "{{.Id}} {{.State.StartedAt}}");
      assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);
      assertThat(stack.status().services().getFirst().containers().getFirst().owner().name())
          .isEqualTo(manager);
      assertBlocked(stack.edit("image", "restart: always, image"), manager, "fight");
      assertThat(ownership(stack).liftedBy()).isEqualTo(Consent.TAKE_OVER);
      stack.with("take_over: true").assertSyncs();
      assertThat(stack.inspect("a-1", "{{.Id}} {{.State.StartedAt}}")).isEqualTo(before);
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Swarm      | --name $P-task -l com.docker.swarm.task.id=1 -l com.docker.stack.namespace=$P
          Uncloud    | --name $P-x1y2 -l uncloud.managed -l uncloud.service.name=$P
          Nomad      | --name $P-5e1f -l com.hashicorp.nomad.alloc_id=5e1f
          Kubernetes | --name k8s_$P -l io.kubernetes.pod.name=pod -l io.kubernetes.container.name=$P
          Kamal      | --name $P-web-1 -l service=$P -e KAMAL_CONTAINER_NAME=web
          """)
  void aManagerWithItsOwnModelCannotBeTakenOver(String manager, String flags) {
    try (TestStack stack =
        new TestStack(home, "services: {@P: {image: 'lab/app:1'}}").with("take_over: true")) {
      stack.sh("docker run -d " + flags + " lab/app:1");
      assertBlocked(stack, manager, "fight");
    }
  }

  @Test
  void resourcesOfAnotherProjectAndMissingExternalOnes() {
    try (TestStack stack = new TestStack(home, STORING)) {
      stack.sh("docker volume create --label com.docker.compose.project=neighbour ${P}_vault");
      assertBlocked(stack, "Volume", "Compose project neighbour");
      assertBlocked(
          stack.edit("vault: {}", "vault: {external: true, name: @P_absent}"),
          "is external",
          "docker volume create");

      stack
          .write("compose.yaml", PLAIN)
          .sh(
              "docker network rm ${P}_default || true; docker network create --internal --label com.docker.compose.project=neighbour ${P}_default");
      stack.assertSyncs();
      assertThat(ownership(stack).message()).contains("Network", "neighbour");
      assertThat(stack.status().resources().getFirst().owner().foreign()).isTrue();
      assertThat(stack.sh("docker network inspect -f '{{.Internal}}' ${P}_default"))
          .isEqualTo("true");
    }
  }

  @Test
  void aRenamedVolumeWhetherTheStackRunsOrNot() {
    try (TestStack stack = new TestStack(home, STORING).up()) {
      assertBlocked(stack.edit("vault", "files"), "empty volume", stack.name + "_vault");
      stack.sh("docker-compose down");
      assertBlocked(stack, "empty volume", stack.name + "_vault");
      stack.edit("files: {}", "files: {name: @P_vault}").assertSyncs();
    }
  }

  @Test
  void aRenamedProjectWhetherTheOldOneRunsOrNot() {
    try (TestStack stack = new TestStack(home, STORING)) {
      stack.sh("docker-compose -p $P-old up -d");
      assertBlocked(stack, "empty volume", stack.name + "-old_vault");
      stack.sh("docker-compose -p $P-old down");
      assertBlocked(stack, "empty volume", stack.name + "-old_vault");
      stack.assertSyncs(SyncTest.ACCEPT);
    }
  }

  @Test
  void orphansGoOnlyOnRequestAndNothingElseDoes() {
    try (TestStack stack =
        new TestStack(
            home,
            "services: {a: {image: 'lab/app:1'}, old: {image: 'lab/app:1'}, debug: {image: 'lab/app:1', profiles: [debug]}}")) {
      stack.sh(
          """
          docker-compose --profile debug up -d
          docker-compose run -d --name $P-once a
          docker commit $P-a-1 $P-leaky
          docker run -d --name $P-by-hand $P-leaky
          """);
      stack.edit("old: {image: 'lab/app:1'}, ", "");
      assertThat(stack.status().findings()).extracting(Finding::service).containsExactly("old");
      assertThat(stack.sync().succeeded()).isFalse();
      stack.assertSyncs(SyncTest.PRUNE);
      assertThat(stack.containers()).containsExactly("a-1", "by-hand", "debug-1", "once");

      try (Fleet fleet = stack.fleet()) {
        StackReport standalone =
            fleet.read(Scope.ALL).stack(new StackId(Undeclared.STANDALONE, "h1")).orElseThrow();
        assertThat(standalone.sync()).isEqualTo(SyncState.UNMANAGED);
        assertThat(standalone.services())
            .extracting(ServiceReport::name)
            .contains(stack.name + "-by-hand")
            .doesNotContain(stack.name + "-once");
      }
      assertThat(stack.write("compose.yaml", "services: {}").steps(SyncTest.PRUNE)).isEmpty();
    }
  }
}
