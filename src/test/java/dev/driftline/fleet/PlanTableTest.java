package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.Units;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Steps that stand or fall together are joined by {@code +}. */
class PlanTableTest {
  @TempDir Path home;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          in sync              |                                  |        |
          one service          | WEB: one => WEB: two             |        | recreate web-1
          in place             | 64m => 128m                      |        | update db-1
          a dependant restarts | DB: one => DB: two               |        | recreate db-1, restart web-1
          replicas in turn     | WORKER: one => WORKER: two       |        | recreate worker-1, recreate worker-2
          a namespace's guest  | VPN: one => VPN: two             |        | recreate vpn-1 + recreate guest-1
          a stopped owner      | stop vpn-1                       |        | start vpn-1 + restart guest-1
          dependencies first   | stop db-1; rm web-1              |        | start db-1, create web-1
          swapped ports        | 28080 => X; 28081 => 28080; X => 28081 |  | recreate vpn-1 + recreate web-1 + recreate guest-1
          swapped addresses    | 0.10} => X; 0.11} => 0.10}; X => 0.11} |  | recreate vpn-1 + recreate web-1 + recreate guest-1
          a name changes hands | environment: {WEB: one} => container_name: shop-vpn-1; environment: {VPN: one} => container_name: tunnel | | recreate vpn-1 + recreate web-1 + recreate guest-1
          an orphan stays      | worker: => jobs:                 |        | create jobs-1, create jobs-2
          orphans go last      | worker: => jobs:                 | PRUNE  | create jobs-1, create jobs-2, remove worker-1, remove worker-2
          an orphan has a port | web: => site:                    |        |
          pruning frees it     | web: => site:                    | PRUNE  | create site-1, remove web-1
          a surplus replica    | replicas: 2 => replicas: 1       |        | remove worker-2
          data would be left   | store:/data => /srv/store:/data  |        |
          that is accepted     | store:/data => /srv/store:/data  | ACCEPT_MOUNT_CHANGES | recreate db-1, restart web-1
          a pull comes first   | environment: {WEB: one} => image: lab/app:3 | | pull lab/app:3, backup web-1 + recreate web-1
          a mounted image      | environment: {WEB: one} => volumes: [{type: image, source: 'lab/tools:1', target: /t}] | | pull lab/tools:1, recreate web-1
          a hook stops nothing | environment: {WEB: one} => x-pre_deploy: {command: [x]}; DB: one => DB: two | | backup data of web + run pre-deploy hook of web, recreate db-1, recreate web-1
          a network            | rev: one => rev: two             |        | recreate network default + restart vpn-1 + restart db-1 + restart web-1 + restart guest-1 + restart worker-1 + restart worker-2
          a new image          | mem_limit: 64m => image: lab/app:2 |      | backup db-1 + recreate db-1, restart web-1
          a mount is skipped   | mem_limit: 64m => image: lab/app:2; with backup: {skip: [/data]} | | recreate db-1, restart web-1
          a read-only mount    | store:/data => store:/data:ro; mem_limit: 64m => image: lab/app:2 | | recreate db-1, restart web-1
          a job                | ['true'] => [date]               |        | backup seed-1 + recreate seed-1
          data with no container | rm db-1                        |        | backup db-1 + create db-1, restart web-1
          a migration first    | environment: {WEB: one} => environment: {WEB: two}\\n    pre_start: [{command: [x]}] | | backup web-1 + recreate web-1
          one more replica     | replicas: 2 => replicas: 3       |        | create worker-3
          a pruned job         | rm seed-1                        |        |
          with its dependant   | rm seed-1; rm web-1              |        | backup seed-1 + create seed-1, create web-1
          parking              | with state: stopped              |        | stop worker-1, stop worker-2, stop guest-1, stop web-1, stop db-1, stop vpn-1
          """)
  void orders(String why, String changes, Flag flag, String expected) throws IOException {
    List<Operation> operations =
        new RecordedShop(home, changes)
            .plan(flag == null ? PlanOptions.SYNC : PlanOptions.of(flag))
            .operations();
    List<ComposeOperation> ofSync =
        operations.stream()
            .filter(ComposeOperation.class::isInstance)
            .map(ComposeOperation.class::cast)
            .toList();
    List<String> units = Units.of(ofSync);
    StringBuilder steps = new StringBuilder();
    for (int i = 0; i < operations.size(); i++) {
      steps
          .append(
              i == 0
                  ? ""
                  : (!units.isEmpty() && units.get(i).equals(units.get(i - 1)) ? " + " : ", "))
          .append(RecordedShop.describe(operations.get(i)));
    }

    assertThat(steps.toString()).isEqualTo(Objects.toString(expected, ""));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
            another platform | environment: {WEB: one} => platform: linux/s390x | pull lab/app:1: the host does not have it for linux/s390x
            two platforms    | environment: {WEB: one} => platform: linux/s390x; environment: {DB: one} => platform: riscv64 | pull lab/app:1: the host does not have it for riscv64, pull lab/app:1: the host does not have it for linux/s390x
            the default one  | with environment: {DOCKER_DEFAULT_PLATFORM: linux/s390x} | pull lab/app:1: the host does not have it for linux/s390x
          image and build  | environment: {WEB: one} => image: lab/new:1\\n    build: . | pull lab/new:1: the host does not have it; it is built if the pull fails
          build alone      | environment: {WEB: one} => image: lab/new:1\\n    build: .\\n    pull_policy: never | build lab/new:1: the host does not have it
          a built mount    | environment: {WEB: one} => volumes: [{type: image, source: tools, target: /t}]; services: => services:\\n  tools: {build: ., scale: 0} | build tools: a hook or a mount needs it
          built for it     | environment: {WEB: one} => platform: linux/s390x\\n    build: .\\n    pull_policy: build | build lab/app:1: the host does not have it for linux/s390x
          """)
  void fetches(String why, String changes, String expected) throws IOException {
    assertThat(
            new RecordedShop(home, changes)
                .plan(PlanOptions.SYNC).operations().stream()
                    .filter(operation ->
                        operation.action() == Action.PULL || operation.action() == Action.BUILD)
                    .map(operation -> RecordedShop.describe(operation) + ": " + operation.reason())
                    .collect(Collectors.joining(", ")))
        .isEqualTo(expected);
  }
}
