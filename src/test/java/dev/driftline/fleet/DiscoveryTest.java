package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.desired.edit.Exemptions;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Consent;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class DiscoveryTest {
  private static final String DISCOVERING = "hosts: {h1: {url: 'ssh://h1', discover: true}}\n";
  private static final String QUICK =
      "x-a: &a {image: 'lab/app:1', stop_grace_period: 0s, network_mode: none}\n";

  @TempDir Path home;

  @Test
  void aProjectIsAStackFromWhatItsContainersReveal() {
    try (HostStack stack =
        new HostStack(home, "h1", "include: [wrong.yaml]")
            .write(
                "files/base.yaml",
                QUICK
                    + "services: {a: {<<: *a, env_file: a.env}, tool: {<<: *a, profiles: [x]}, off: {<<: *a, profiles: [x]}}")
            .write(
                "files/prod.yaml",
                "services: {a: {hostname: '${NAME}', volumes: ['./conf:/conf:ro']}}")
            .write("prod.env", "NAME=front\n")
            .write("a.env", "A=1\n")
            .write("conf/app.conf", "one")) {
      stack.there(
          "docker-compose --project-directory . -f files/base.yaml -f files/prod.yaml --env-file prod.env up -d a tool");
      try (Fleet fleet = stack.fleet(DISCOVERING)) {
        StackReport found = stack.status(fleet);
        assertThat(found.sync()).as("%s", found.findings()).isEqualTo(SyncState.IN_SYNC);
        assertThat(found.services()).extracting(ServiceReport::name).containsExactly("a", "tool");

        stack.write("conf/app.conf", "two");
        assertThat(stack.status(fleet).findings())
            .anyMatch(finding ->
                finding.isDrift() && finding.message().contains("conf/app.conf was edited"));

        stack.write("prod.env", "NAME=back\n");
        SyncOutcome synced = stack.apply(fleet, PlanOptions.SYNC);
        assertThat(synced.succeeded()).as(synced.message()).isTrue();
        assertThat(stack.there("docker exec $P-a-1 hostname")).isEqualTo("back");
      }

      stack.write("prod.env", "NAME=third\n");
      Path file = stack.workspace(DISCOVERING);
      new Exemptions(file, stack.computer()).ignore(stack.name, "a.hostname");
      try (Fleet fleet = Fleets.live(Workspaces.read(file, stack.computer()), stack.computer())) {
        assertThat(stack.status(fleet).ignored()).containsExactly("a.hostname");

        stack.there("rm files/prod.yaml");
        assertThat(stack.status(fleet).findings().getFirst().message())
            .contains(stack.folder + "/files/prod.yaml");
        stack.there("rm files/base.yaml");
        assertThat(stack.status(fleet).sync()).isEqualTo(SyncState.UNMANAGED);
      }
      try (Fleet fleet =
          stack.fleet(
              DISCOVERING + "stacks: {@P: {hosts: [h1], host_path: /srv/host/elsewhere}}")) {
        assertThat(fleet.read(Scope.of(stack.id())).stacks())
            .extracting(StackReport::source)
            .containsExactly("h1:/srv/host/elsewhere");
      }
    }
  }

  @Test
  void variablesFromTheDeployingShellMakeItUnknownUntilTheyAreRecorded() throws IOException {
    String compose =
        QUICK
            + """
            services:
              a:
                <<: *a
                hostname: ${NAME:-plain}
                environment: {UNSET: 'is ${WORD}', PASSED: null, OVERRULED: '${LEVEL}', KEPT: '${KEPT:-as ever}'}
            """;
    try (HostStack stack = new HostStack(home, "h1", compose).write(".env", "# Mine\nLEVEL=info");
        Fleet fleet = stack.fleet(DISCOVERING)) {
      stack.there("NAME=front WORD='a b' PASSED=on LEVEL=debug docker-compose up -d");

      stack.there("echo '# A later comment' >>compose.yaml");
      StackReport found = stack.status(fleet);
      assertThat(found.sync()).isEqualTo(SyncState.UNKNOWN);
      assertThat(found.details().missingEnvFile()).isEqualTo(".env");

      fleet.draftEnvFile(stack.id()).writeOnHost();
      assertThat(Files.readString(stack.file(".env")))
          .isEqualTo("# Mine\nLEVEL=debug\nNAME=front\nPASSED=on\nWORD='a b'\n");
      assertThat(stack.status(fleet).sync()).isEqualTo(SyncState.IN_SYNC);
    }
  }

  @Test
  void aManagersProjectIsComparedFromItsVolumeAndStaysProtected() {
    try (HostStack stack =
            new HostStack(home, "h1", "")
                .write("compose/7/compose.yaml", QUICK + "services: {a: {<<: *a, hostname: new}}");
        Fleet fleet = stack.fleet(DISCOVERING)) {
      stack.there(
          """
          docker tag lab/app:1 portainer:$P
          docker run -d --name $P-manager --network none -v $PWD:/data portainer:$P; docker rmi portainer:$P
          L=com.docker.compose
          docker run -d --name $P-a-1 --network none --stop-timeout 0 -h old -l $L.project=$P -l $L.service=a \
            -l $L.config-hash=0 -l $L.container-number=1 -l $L.project.working_dir=/data/compose/7 \
            -l $L.project.config_files=/data/compose/7/compose.yaml lab/app:1
          """);

      assertThat(stack.status(fleet).findings())
          .anyMatch(finding -> "hostname".equals(finding.field()));
      Plan plan = fleet.plan(Scope.of(stack.id()), PlanOptions.SYNC).getFirst();
      assertThat(plan.operations()).isEmpty();
      assertThat(plan.leftAlone()).anyMatch(finding -> finding.liftedBy() == Consent.TAKE_OVER);
    }
  }

  @Test
  void aHostThatDoesNotAnswerIsNotOneWithNothingToSync() {
    try (HostStack stack = new HostStack(home, "h1", "");
        Fleet fleet =
            stack.fleet("hosts: {h1: {url: 'unix://" + home + "/none.sock', discover: true}}")) {
      for (Scope scope : List.of(Scope.ALL, Scope.of(stack.id()))) {
        SyncOutcome outcome =
            fleet.apply(fleet.plan(scope, PlanOptions.SYNC).getFirst(), SyncListener.SILENT);
        assertThat(outcome.succeeded()).isFalse();
        assertThat(outcome.message()).contains("none.sock");
      }
    }
  }

  @Test
  void itFollowsTheNewestContainerAndKeepsItsProfileAcrossADown() {
    String compose =
        QUICK
            + "services: {a: {<<: *a}, b: {<<: *a, profiles: [x]}, c: {<<: *a, hostname: old, scale: '${N:-1}'}}";
    try (HostStack stack = new HostStack(home, "h1", compose);
        Fleet fleet = stack.fleet(DISCOVERING)) {
      stack.there("N=2 docker-compose --profile x up -d");
      assertThat(stack.status(fleet).sync()).isEqualTo(SyncState.UNKNOWN);

      stack.there(
          "mkdir new; sed s/old/new/ compose.yaml >new/compose.yaml; cd new; docker-compose -p $P --profile x up -d");
      assertThat(stack.status(fleet).sync()).isEqualTo(SyncState.IN_SYNC);

      stack.apply(fleet, PlanOptions.SYNC.toward(new Goal.Down()));
      assertThat(stack.status(fleet).services())
          .extracting(ServiceReport::name)
          .containsExactlyInAnyOrder("a", "b", "c");
    }
  }
}
