package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Json;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Report;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class FleetReadTest {
  @TempDir Path home;

  @Test
  void anUnreachableHostIsUnknownAndOneTagIsToldApartAcrossHosts() throws IOException {
    try (TestStack stack = new TestStack(home, "services: {a: {image: '@P:1'}}")) {
      stack.sh("docker tag lab/app:1 $P:1; docker-compose up -d");
      stack.lab.sh(
          "h2", stack.folder, "docker tag lab/app:2 " + stack.name + ":1; docker-compose up -d");
      Path file =
          Files.writeString(
              home.resolve("fleet.yaml"),
              """
              version: 1
              hosts: {h1: '%s', h2: '%s', gone: 'unix://%s/gone.sock'}
              stacks: {%s: {path: %s, hosts: [h1, h2, gone]}}
              """
                  .formatted(
                      stack.lab.url("h1"), stack.lab.sshUrl("h2"), home, stack.name, stack.name));
      try (Fleet fleet = Fleets.live(Workspaces.read(file, stack.computer()), stack.computer())) {
        List<Integer> hostsSoFar = new ArrayList<>();
        Report report =
            fleet.read(
                new Scope(Set.of(stack.name), Set.of(), Set.of()),
                soFar -> hostsSoFar.add(soFar.hosts().size()));
        assertThat(hostsSoFar).isNotEmpty().isSorted().isSubsetOf(1, 2);
        assertThat(report.stacks())
            .extracting(StackReport::sync)
            .containsExactly(SyncState.IN_SYNC, SyncState.IN_SYNC, SyncState.UNKNOWN);
        assertThat(report.stacks().getFirst().findings())
            .singleElement()
            .satisfies(note -> assertThat(note.message()).contains("different hosts", "on h2"));
      } finally {
        stack.lab.clean("h2", stack.name);
      }
    }
  }

  @Test
  void tellsFinishedJobsStoppedServicesAndCrashLoopsApart() {
    try (TestStack stack =
        new TestStack(
                home,
                """
                services:
                  listed: {image: 'lab/app:1', command: ['true']}
                  spelled: {image: 'lab/app:1', command: ['true'], restart: 'no'}
                  quit: {image: 'lab/app:1', command: ['true']}
                  crashed: {image: 'lab/app:1', command: ['false'], restart: 'no'}
                  looping: {image: 'lab/app:1', command: [sh, -c, 'sleep 1; exit 1'], restart: always}
                """)
            .with("jobs: [listed]")
            .up()) {
      stack.sh(
          "until [ $(docker inspect -f '{{.RestartCount}}' $P-looping-1) -ge 2 ]; do sleep 0.2; done");
      assertThat(stack.status().services())
          .extracting(service ->
              service.name() + " " + service.sync().word() + " " + service.health().word())
          .containsExactly(
              "crashed drifted degraded",
              "listed in-sync healthy",
              "looping in-sync degraded",
              "quit drifted stopped",
              "spelled in-sync healthy");
    }
  }

  @Test
  void secretsAreComparedButReachNoReportPlanOrSnapshot() throws IOException {
    try (TestStack stack =
            new TestStack(
                    home,
                    """
                    services:
                      a:
                        image: lab/app:1
                        command: [sh, -c, 'trap exit TERM; sleep 999 & wait', --password, CANARY-10, '${API_TOKEN}']
                        environment: {db_password: CANARY-11, URL: 'postgres://app:CANARY-12@db/app', HEADER: 'Bearer ${DERIVED}', MODE: one}
                        labels: {traefik.http.middlewares.a.basicauth.users: 'admin:CANARY-13'}
                        healthcheck: {test: 'echo ${API_TOKEN}; false', interval: 200ms, retries: 1}
                        secrets: [key]
                    secrets: {key: {environment: SIGNING}}
                    """)
                .write(".env", "API_TOKEN=CANARY-14\nDERIVED=x-${API_TOKEN}\nSIGNING=CANARY-15\n")
                .up();
        Fleet fleet = stack.fleet()) {
      stack.sh("until docker ps -f name=$P | grep -q unhealthy; do sleep 0.2; done");
      Path snapshot =
          Files.writeString(home.resolve("snapshot.json"), Json.compact(fleet.snapshot(Scope.ALL)));
      assertThat(Files.readString(snapshot)).doesNotContain("CANARY").contains("MODE=one");
      try (Fleet replay = Fleets.recorded(fleet.workspace(), snapshot, stack.computer())) {
        assertThat(replay.read(stack.scope()).stacks().getFirst().findings())
            .noneMatch(Finding::isDrift);
      }

      stack.sh("sed -i s/CANARY-1/CANARY-2/g compose.yaml .env");
      StackReport rotated = stack.status();
      assertThat(rotated.findings().stream().filter(Finding::isDrift)).hasSize(7);
      assertThat(
              rotated.toString()
                  + stack.plan(PlanOptions.SYNC)
                  + Json.compact(fleet.snapshot(Scope.ALL)))
          .doesNotContain("CANARY");

      stack.write("compose.yaml", "services: {");
      assertThat(Json.compact(fleet.snapshot(Scope.ALL))).doesNotContain("MODE=one", "Bearer");
    }
  }
}
