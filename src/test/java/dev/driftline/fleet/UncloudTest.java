package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.driftline.base.Json;
import dev.driftline.base.StackId;
import dev.driftline.base.process.Programs;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Remedy;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.drift.survey.NameRow;
import dev.driftline.drift.survey.NetworkNames;
import dev.driftline.drift.survey.ProbeResult;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.LabEngine;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class UncloudTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: lab/app:${TAG}
          environment: {MODE: safe, API_TOKEN: CANARY-1, UNSET: }
          x-ports: [shop.example.com:8080]
          labels: {team: shop}
          deploy: {replicas: 2}
        agent: {image: lab/app:1, deploy: {mode: global}}
        db:
          image: lab/app:1
          x-machines: h2
          mem_limit: 64m
          volumes: [data:/data]
          configs: [{source: settings, target: /tmp/settings}]
      volumes: {data: {name: @P-data}}
      configs: {settings: {file: ./settings}}
      """;
  private static final String WEB =
      "web replicated -e MODE=safe -e API_TOKEN=CANARY-1 -l uncloud.service.ports=shop.example.com:8080/https,web.c1.example.net:8080/https";
  private static final String PLAIN = "services: {web: {image: 'lab/app:${TAG}', scale: 2}}";

  @TempDir Path home;

  @Test
  void comparesAcrossMachinesAllowingForWhatUncloudAdds() {
    try (TestCluster cluster = new TestCluster(home, COMPOSE);
        Fleet fleet = cluster.fleet()) {
      cluster.stack.write("settings", "fast");
      assertThat(fleet.read(cluster.scope()).stacks())
          .extracting(StackReport::sync)
          .containsExactly(SyncState.MISSING, SyncState.MISSING);
      cluster.sh(
          """
          for n in 1 2; do service $n %s & service $n agent global & done; wait
          service 1 web replicated -l uncloud.service.hook=pre-deploy
          db=$(service 2 db replicated -m 64m --mount src=$P-data,dst=/data)
          tar -c --owner 0 --group 0 --mode 444 settings | on 2 docker cp - $db:/tmp
          """
              .formatted(WEB));
      Report clean = fleet.read(Scope.ALL);
      assertThat(clean.stacks())
          .filteredOn(stack -> stack.id().name().equals(cluster.stack.name))
          .hasSize(2)
          .allSatisfy(stack -> {
            assertThat(stack.findings())
                .extracting(Finding::message)
                .containsExactly("compose.yaml:6: Uncloud does not apply labels.");
            assertThat(stack.sync()).isEqualTo(SyncState.IN_SYNC);
          });
      assertThat(clean.stack(new StackId("(Uncloud)", "two"))).isEmpty();

      cluster
          .stack
          .edit("x-machines: h2", "x-machines: [one]")
          .edit("shop.example", "www.example")
          .edit("CANARY-1", "CANARY-2")
          .write("settings", "slow");
      cluster.sh("on 1 docker rm -f $(of 1 agent) $(of 1 web)");
      StackReport second = fleet.read(cluster.scope("two")).stacks().getFirst();
      assertThat(second.findings())
          .filteredOn(Finding::isDrift)
          .extracting(Finding::service, Finding::field)
          .containsExactlyInAnyOrder(
              tuple("web", "replicas"),
              tuple("web", "x-ports"),
              tuple("web", "environment.API_TOKEN"),
              tuple("agent", "replicas"),
              tuple("db", "x-machines"),
              tuple("db", "configs./tmp/settings"));
      assertThat(second + Json.compact(fleet.snapshot(Scope.ALL))).doesNotContain("CANARY");

      try (Fleet half = cluster.fleet("unix://" + home.resolve("none.sock"))) {
        assertThat(half.read(cluster.scope("one")).stacks())
            .singleElement()
            .satisfies(stack -> {
              assertThat(stack.sync()).isEqualTo(SyncState.UNKNOWN);
              assertThat(stack.findings())
                  .singleElement()
                  .asString()
                  .contains("Host two could not be read");
            });
        assertThat(half.plan(cluster.scope(), PlanOptions.SYNC))
            .flatMap(Plan::operations)
            .isEmpty();
      }
    }
  }

  @Test
  void syncsAllMachinesWithOneUcDeployOrSaysWhatToRun() {
    try (TestCluster cluster = new TestCluster(home, PLAIN);
        Fleet fleet = cluster.fleet()) {
      cluster.sh("service 1 web replicated");
      Plan byHand = fleet.plan(cluster.scope(), PlanOptions.SYNC).getFirst();
      assertThat(byHand.operations()).isEmpty();
      assertThat(byHand.leftAlone()).extracting(Finding::remedy).containsOnly(Remedy.MANUAL);
      assertThat(byHand.leftAlone().getFirst().message())
          .endsWith("run: uc deploy --file compose.yaml");

      cluster.installUc(7, "exit 0");
      List<Plan> plans = fleet.plan(cluster.scope(), PlanOptions.SYNC);
      assertThat(plans)
          .flatMap(Plan::operations)
          .extracting(Operation::target)
          .containsExactly("uc deploy --file compose.yaml");
      assertThat(fleet.apply(plans.getFirst(), new RecordingListener()).message())
          .contains("uc points at another cluster");

      cluster.installUc(1, "echo 'Error: no room' >&2; exit 3");
      assertThat(fleet.apply(plans.getFirst(), new RecordingListener()).message())
          .isEqualTo("uc deploy exited with 3. Error: no room");

      cluster.installUc(1, "echo Waiting; exec sleep 600");
      RecordingListener impatient = new RecordingListener();
      impatient.cancelAt = "Waiting";
      assertThat(fleet.apply(plans.getFirst(), impatient).message()).startsWith("uc was stopped");

      cluster.installUc(1, "printf '\\033[1mDeploying\\033[0m\\n'; service 2 web replicated");
      RecordingListener listener = new RecordingListener();
      assertThat(fleet.apply(plans.getFirst(), listener).succeeded()).isTrue();
      assertThat(listener.lines).contains("Deploying");
      assertThat(fleet.apply(plans.getFirst(), listener).message()).contains("Plan again");

      cluster.installUc(1, "exit 0");
      PlanOptions redeploy = PlanOptions.of(Flag.REDEPLOY).forServices(Set.of("web"));
      assertThat(
              fleet
                  .apply(fleet.plan(cluster.scope("two"), redeploy).getFirst(), listener)
                  .succeeded())
          .isTrue();
      assertThat(cluster.sh("uniq -c calls | tr -s ' '").lines().map(String::strip))
          .containsExactly(
              "3 deploy --yes --file compose.yaml 1",
              "1 deploy --yes --file compose.yaml --recreate -- web 1");
    }
  }

  @Test
  void runsBeforeSyncFirstAndFailsOnANewContainerThatIsUnhealthy() {
    try (TestCluster cluster =
            new TestCluster(
                home,
                "services: {web: {image: 'lab/app:1', healthcheck: {test: 'false', interval: 100ms, retries: 1}}}");
        Fleet fleet = cluster.fleetThatFirstRuns("echo backup >>calls")) {
      cluster.installUc(
          1,
          """
          service 1 web replicated --health-cmd false --health-interval 100ms --health-retries 1
          until on 1 docker inspect -f '{{.State.Health.Status}}' $(of 1 web) | grep -q unhealthy; do sleep 0.1; done
          """);

      SyncOutcome outcome =
          fleet.apply(
              fleet.plan(cluster.scope(), PlanOptions.SYNC).getFirst(), new RecordingListener());

      assertThat(outcome.message()).endsWith("is unhealthy.");
      assertThat(outcome.succeeded()).isFalse();
      assertThat(cluster.sh("cut -d' ' -f1 calls").lines()).containsExactly("backup", "deploy");
    }
  }

  @Test
  void deploysTheCommitAndAsksBeforeAServiceLosesItsData() {
    try (TestCluster cluster =
            new TestCluster(
                home,
                "services: {db: {image: 'lab/app:1', volumes: [new:/data]}}\nvolumes: {new: }");
        Fleet fleet = cluster.fleetFromGit()) {
      cluster.stack.edit("new:/data", "new:/uncommitted");
      cluster.sh("service 1 db replicated --mount src=$P-old,dst=/data");
      cluster.installUc(1, "cat compose.yaml");
      Plan refused = fleet.plan(cluster.scope(), PlanOptions.SYNC).getFirst();
      assertThat(refused.operations()).isEmpty();
      assertThat(refused.leftAlone())
          .singleElement()
          .satisfies(finding -> {
            assertThat(finding.liftedBy()).isEqualTo(Consent.MOUNT_CHANGE);
            assertThat(finding.desired().text()).doesNotContain(cluster.stack.name);
          });

      RecordingListener listener = new RecordingListener();
      PlanOptions accepted = PlanOptions.of(Flag.ACCEPT_MOUNT_CHANGES);
      assertThat(
              fleet.apply(fleet.plan(cluster.scope(), accepted).getFirst(), listener).succeeded())
          .as("as the script changes nothing")
          .isFalse();
      assertThat(listener.lines).anyMatch(line -> line.contains("new:/data"));
    }
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a relative bind  | volumes: [./data:/data]         | binds a relative path
          both port keys   | ports: [80], x-ports: [80/http] | either ports or a list in x-ports
          a port range     | x-ports: [80-90:80@host]        | a port that Uncloud cannot read
          an empty machine | x-machines: "one,"              | needs machine names or IDs
          """)
  void whatUcWouldRefuseMakesTheStackUnknown(String why, String attribute, String message) {
    TestStack stack =
        new TestStack(home, "services: {web: {image: 'lab/app:1', " + attribute + "}}")
            .with("mode: uncloud");
    assertThat(stack.status())
        .satisfies(report -> {
          assertThat(report.sync()).isEqualTo(SyncState.UNKNOWN);
          assertThat(report.findings().getFirst().message()).contains("compose.yaml:1", message);
        });
  }

  @Test
  void internalNamesAgreeWithARealServerInAnyOrderButForNearest() {
    try (TestCluster cluster = new TestCluster(home, PLAIN);
        Fleet fleet = cluster.fleet()) {
      cluster.sh("service 1 web replicated; service 2 web replicated");
      List<String> web = List.of(cluster.sh("address 1 web"), cluster.sh("address 2 web"));
      NameRow nearest = NamesTest.row(fleet, "internal", "nearest.web.internal");
      assertThat(NamesTest.row(fleet, "internal", TestCluster.id(9) + ".internal").holders())
          .flatMap(NameRow.Holder::addresses)
          .isEqualTo(web);
      assertThat(NamesTest.row(fleet, "internal", TestCluster.id(2) + ".m.web.internal").holders())
          .flatMap(NameRow.Holder::addresses)
          .containsExactly(web.getLast());
      assertThat(nearest.seenFrom("two"))
          .flatMap(NameRow.Holder::addresses)
          .isEqualTo(web.reversed());

      NetworkNames.Client client = new NetworkNames.Client("one", cluster.sh("of 1 web"));
      List<String> names =
          List.of(
              "web",
              "web.internal",
              "rr.web.internal",
              "h1.m.internal",
              TestCluster.id(2) + ".m.internal",
              "m.internal",
              "nearest.web.internal",
              "h2.m.internal");
      Set<List<String>> orders = new HashSet<>();
      for (List<String> order : List.of(web, web.reversed())) {
        Process server =
            cluster.dnsmasq(
                order.stream()
                        .map(address ->
                            address + " web.internal rr.web.internal nearest.web.internal\n")
                        .collect(Collectors.joining())
                    + "10.210.1.1 h1.m.internal m.internal\n10.210.2.1 m.internal "
                    + TestCluster.id(2)
                    + ".m.internal\n10.210.9.1 h2.m.internal\n");
        try {
          List<ProbeResult> results = fleet.survey().probe(client, names);
          assertThat(results.subList(0, 6))
              .allSatisfy(result ->
                  assertThat(result.outcome())
                      .as("%s", result)
                      .isEqualTo(ProbeResult.Outcome.MATCHES));
          ProbeResult ordered = results.get(6);
          orders.add(ordered.answer());
          assertThat(ordered.outcome())
              .isEqualTo(
                  ordered.answer().equals(web)
                      ? ProbeResult.Outcome.MATCHES
                      : ProbeResult.Outcome.DIFFERS);
          assertThat(results.getLast().outcome()).isEqualTo(ProbeResult.Outcome.DIFFERS);
        } finally {
          Programs.end(server);
        }
      }
      assertThat(orders).containsExactlyInAnyOrder(web, web.reversed());

      cluster.sh("for n in 1 2; do on $n docker pause $(of $n web); done");
      assertThat(fleet.survey().names(Set.of("one")).findings())
          .map(found -> found.finding().message())
          .contains("Nothing answers to web.internal: no container of it is running and healthy.");
    }
  }

  @Test
  void takesAStartIntervalAloneAndSaysWhatAPullPolicyRecreates() {
    String compose =
        """
        services:
          web: {image: 'lab/app:1', pull_policy: always, healthcheck: {test: 'true', start_interval: 1s}}
          other: {image: 'lab/app:1'}
        """;
    LabEngine.assumeApi(44, "start_interval");
    try (TestCluster cluster = new TestCluster(home, compose);
        Fleet fleet = cluster.fleet()) {
      cluster.sh("service 1 web replicated --health-cmd true --health-start-interval 1s");
      cluster.installUc(1, "exit 0");

      Plan plan = fleet.plan(cluster.scope(), PlanOptions.SYNC).getFirst();

      assertThat(plan.operations().getFirst().reason()).startsWith("other (").doesNotContain("web");
      assertThat(plan.cautions())
          .anyMatch(caution -> caution.endsWith("pull_policy is always: web."));
    }
  }
}
