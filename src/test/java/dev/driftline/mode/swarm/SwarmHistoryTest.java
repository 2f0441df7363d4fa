package dev.driftline.mode.swarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.desired.workspace.StateFolder;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.TestStack;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Lab;
import dev.driftline.lab.SwarmLab;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
@ExtendWith(SwarmLab.class)
class SwarmHistoryTest {
  private static final String COMPOSE =
      """
      x-here: &here {placement: {constraints: [node.role == manager]}, update_config: {monitor: 1s}}
      services:
        web:
          image: REGISTRY/@P:live
          environment: {MODE: one}
          volumes: [data:/data]
          secrets: [key]
          deploy: *here
        agent:
          image: REGISTRY/@P:live
          deploy: {<<: *here, mode: global}
      volumes: {data: }
      secrets: {key: {file: key.txt}}
      """;

  @TempDir Path home;

  @Test
  void rollsBackByDigestParksAndRetires() {
    TestStack stack =
        SwarmStacks.of(home, COMPOSE.replace("REGISTRY", Lab.REGISTRY))
            .write("key.txt", "hunter2-planted");
    String spec =
        "docker service inspect -f '{{.Spec.TaskTemplate.ContainerSpec.Image}} {{.Spec.TaskTemplate.ContainerSpec.Env}}' ${P}_web";
    publish(stack, 1);
    stack.assertSyncs();
    String first = stack.sh(spec);
    publish(stack, 2);
    stack.edit("one", "two").assertSyncs(PlanOptions.of(Flag.PULL));
    assertThat(first).contains("@sha256:");
    assertThat(stack.sh(spec)).doesNotContain(first.substring(0, first.indexOf(' ')));

    stack.assertSyncs(PlanOptions.SYNC.toward(Goal.Rollback.to(1)));
    assertThat(stack.sh(spec)).isEqualTo(first);

    stack.with("state: stopped");
    assertThat(stack.status().sync()).isEqualTo(SyncState.DRIFTED);
    assertThat(stack.steps(PlanOptions.SYNC)).containsExactly("remove agent", "update web");
    stack.assertSyncs();
    assertThat(stack.sh("docker ps -q -f name=$P")).isEmpty();

    stack.assertSyncs(PlanOptions.SYNC.toward(new Goal.Down()));
    assertThat(
            stack.sh(
                "for kind in service secret volume; do docker $kind ls --format '{{.Name}}' | grep $P || true; done"))
        .isEqualTo(stack.name + "_data");
    stack.sh("docker volume rm -f ${P}_data || true; docker rmi " + Lab.REGISTRY + "/$P:live");
  }

  @Test
  void undoesTheFirstSyncAndTheRetirementOfWhatDockerDeployed() {
    TestStack stack =
        SwarmStacks.of(
                home,
                """
                x-here: &here {placement: {constraints: [node.role == manager]}, update_config: {monitor: 1s}}
                services:
                  web:
                    image: lab/app:1
                    environment: {MODE: one, DB: 'pg://app:hunter2-planted@db/one'}
                    configs: [site]
                    secrets: [key]
                    stop_grace_period: 1s
                    deploy: *here
                  retired: {image: 'lab/app:1', networks: [back], stop_grace_period: 1s, deploy: *here}
                networks: {back: {labels: {tier: back}}}
                configs: {site: {file: site.conf}}
                secrets: {key: {file: key.txt}}
                """)
            .write("site.conf", "level=one")
            .write("key.txt", "key-planted");
    SwarmStacks.deployed(stack)
        .sh(
            "docker service update -d --env-add EXTRA=1 --limit-memory 96m --dns-option-add ndots:2 ${P}_web");
    String specs =
        "docker service inspect -f '{{.Spec.Name}} {{.Spec.TaskTemplate.Resources.Limits}}{{with .Spec.TaskTemplate.ContainerSpec}} {{.Image}} {{.DNSConfig.Options}} {{range .Env}}{{println}}{{.}}{{end}}{{end}}' ${P}_web | sed 's/@sha256:[0-9a-f]*//' | sort; docker network inspect -f '{{.Labels.tier}}' ${P}_back; docker service inspect -f '{{.Spec.Name}}' ${P}_retired";
    String before = stack.sh(specs);
    stack
        .edit("one", "two")
        .edit("retired:", "added:")
        .edit("networks: [back], ", "")
        .write("site.conf", "level=two")
        .assertSyncs(PlanOptions.of(Flag.PRUNE));

    stack.assertSyncs(PlanOptions.of(Flag.PRUNE).toward(Goal.Rollback.undoing(1)));
    assertThat(stack.sh(specs)).isEqualTo(before);

    stack.assertSyncs(PlanOptions.SYNC.toward(new Goal.Down()));
    stack.assertSyncs(PlanOptions.SYNC.toward(Goal.Rollback.undoing(3)));
    assertThat(stack.sh(specs)).isEqualTo(before);
    assertThat(stack.sh("docker exec $(docker ps -q -f name=${P}_web) cat /site /run/secrets/key"))
        .isEqualTo("level=onekey-planted");
    assertThat(
            new String(
                StateFolder.of(stack.computer()).read("history.db").orElseThrow(),
                StandardCharsets.ISO_8859_1))
        .doesNotContain("planted");
  }

  private static void publish(TestStack stack, int version) {
    stack.sh(
        "docker tag lab/app:%d %s/$P:live; docker push -q %2$s/$P:live"
            .formatted(version, Lab.REGISTRY));
  }
}
