package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Consent;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class AddressesTest {
  private static final String APP = "image: 'lab/app:1', stop_grace_period: 0s";
  private static final PlanOptions PRUNE = PlanOptions.of(Flag.PRUNE);
  private static final String ADDRESS =
      "{{range .NetworkSettings.Networks}}{{.IPAddress}} {{.MacAddress}}{{end}}";
  @TempDir Path home;

  @Test
  void aFixedAddressIsFreedOnAFirstDeployANewNetworkAndARevert() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              db: {%s}
              web:
                {%<s, depends_on: [db], command: [sh, -c, 'sleep 600'],
                 networks: {default: {ipv4_address: 10.218.1.2, mac_address: '02:42:ac:11:00:77'}}}
            networks: {default: {labels: {rev: one}, ipam: {config: [{subnet: 10.218.1.0/24}]}}}
            """
                .formatted(APP))) {
      stack.assertSyncs();
      stack.edit("rev: one", "rev: two").assertSyncs();
      assertThat(stack.inspect("web-1", ADDRESS)).isEqualTo("10.218.1.2 02:42:ac:11:00:77");

      assertThat(
              stack
                  .settlingLonger()
                  .edit("rev: two", "rev: three")
                  .edit("sleep 600", "exit 1")
                  .sync()
                  .message())
          .contains("as db, web runs again, as it was");

      assertThat(stack.inspect("web-1", ADDRESS)).isEqualTo("10.218.1.2 02:42:ac:11:00:77");
      assertThat(stack.sh("docker exec $P-web-1 ping -c1 db")).contains("10.218.1.3");
    }
  }

  @Test
  void aSiblingThatMakesWayKeepsItsMacAddress() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              a: {%s, networks: {default: {mac_address: '02:42:ac:11:00:79'}}}
              b: {%<s, depends_on: [a], networks: {default: {ipv4_address: 10.218.4.2}}}
            networks: {default: {ipam: {config: [{subnet: 10.218.4.0/24}]}}}
            """
                .formatted(APP))) {
      stack.assertSyncs();
      assertThat(stack.inspect("a-1", ADDRESS)).isEqualTo("10.218.4.3 02:42:ac:11:00:79");
    }
  }

  @Test
  void aRenamedNetworkKeepsItsSubnetOnceItsOldSelfMayBePruned() {
    try (TestStack stack =
        new TestStack(
            home,
            "{services: {a: {%s, networks: [inner], command: [sleep, '600']}}, networks: {inner: {ipam: {config: [{subnet: 10.218.2.0/24}]}}}}"
                .formatted(APP))) {
      stack.up().edit("inner", "core");
      assertThat(stack.plan(PlanOptions.SYNC).leftAlone())
          .anyMatch(finding -> finding.liftedBy() == Consent.PRUNE);
      assertThat(stack.steps(PlanOptions.SYNC)).isEmpty();

      assertThat(stack.edit("'600'", "never").sync(PRUNE, new RecordingListener()).message())
          .contains("runs again, as it was");
      assertThat(networks(stack)).containsExactly("inner");
      assertThat(stack.inspect("a-1", ADDRESS)).startsWith("10.218.2.2");

      stack.edit("never", "'600'").assertSyncs(PRUNE);
      assertThat(networks(stack)).containsExactly("core");
    }
  }

  @Test
  void aDeclaredSubnetComesBeforeThoseThatTheEnginePicks() {
    try (TestStack stack = new TestStack(home, "")) {
      String next =
          stack.sh(
              "docker network create $P-x >/dev/null; docker network inspect -f '{{(index .IPAM.Config 0).Subnet}}' $P-x; docker network rm $P-x >/dev/null");
      stack
          .write(
              "compose.yaml",
              "{services: {a: {%s, networks: [auto, fixed]}}, networks: {auto: {}, fixed: {ipam: {config: [{subnet: %s}]}}}}"
                  .formatted(APP, next))
          .assertSyncs();

      String picked =
          stack.sh("docker network inspect -f '{{(index .IPAM.Config 0).Subnet}}' ${P}_auto");
      assertThat(stack.edit(next, picked).steps(PlanOptions.SYNC))
          .containsExactly("recreate network fixed", "recreate network auto", "restart a-1");
      stack.assertSyncs();

      stack.sh("docker network create --subnet 10.218.3.0/24 $P-foreign");
      assertThat(stack.edit(picked, "10.218.3.0/25").plan(PRUNE).leftAlone())
          .anyMatch(finding ->
              finding.message().contains("overlaps that of network " + stack.name + "-foreign"));
      assertThat(stack.steps(PRUNE)).isEmpty();
    }
  }

  @Test
  void aDroppedNetworkIsPrunedAndADroppedVolumeIsOnlyNamed() {
    try (TestStack stack =
        new TestStack(
            home,
            "{services: {a: {%s, networks: [old], volumes: ['spare:/spare:ro']}, b: {%<s, networks: [idle], profiles: [x]}}, networks: {old: {}, idle: {}}, volumes: {spare: {}}}"
                .formatted(APP))) {
      stack.sh("docker-compose --profile x up -d; docker rm -f $P-b-1");
      stack
          .edit("old", "new")
          .edit(", volumes: ['spare:/spare:ro']", "")
          .edit("spare: {}", "")
          .assertSyncs();
      assertThat(stack.status().findings())
          .extracting(finding -> finding.kind() + " " + finding.field() + " " + finding.remedy())
          .containsExactly("ORPHAN networks.old REMOVE", "ORPHAN volumes.spare NONE");

      stack.assertSyncs(PRUNE);

      assertThat(networks(stack)).containsExactly("idle", "new");
      assertThat(stack.sh("docker volume ls -q -f name=$P")).isEqualTo(stack.name + "_spare");
    }
  }

  private static List<String> networks(TestStack stack) {
    return stack
        .sh("docker network ls -f name=$P --format '{{.Name}}' | sed s/${P}_// | sort")
        .lines()
        .toList();
  }
}
