package dev.driftline.mode.swarm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.app.cli.EveryCommand;
import dev.driftline.base.Json;
import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.feature.usage.ContainerUsage;
import dev.driftline.feature.usage.Limits;
import dev.driftline.feature.usage.OpenPort;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.Fleets;
import dev.driftline.fleet.LogsTest;
import dev.driftline.fleet.TestStack;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.usage.HostUsage;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Eventually;
import dev.driftline.lab.SopsKeys;
import dev.driftline.lab.SwarmLab;
import java.nio.file.Path;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
@ExtendWith(SwarmLab.class)
class SwarmSecretsTest {
  @TempDir Path home;

  @Test
  void resolvesAndDecryptsAfterBeforeSyncAndRefusesAHook() {
    TestStack stack =
        SwarmStacks.of(
                home,
                """
                services:
                  a:
                    image: lab/app:1
                    environment: {A: 'secret://command'}
                    configs: [settings]
                secrets: {command: {driver: exec, driver_opts: {command: echo resolved}}}
                configs: {settings: {file: settings.enc}}
                """)
            .with("before_sync: [touch saved]");
    SopsKeys.encrypt(stack.write("settings.enc", "decrypted"), "settings.enc");
    EveryCommand.approve(stack);

    stack.assertSyncs();

    assertThat(stack.folder.resolve("saved")).exists();
    assertThat(
            stack.sh("docker service inspect -f '{{.Spec.TaskTemplate.ContainerSpec.Env}}' ${P}_a"))
        .isEqualTo("[A=resolved]");
    assertThat(stack.sh("docker config inspect --pretty $(docker config ls -q -f name=$P)"))
        .endsWith("decrypted");
    assertThat(stack.sh("docker secret ls -q -f name=$P")).isEmpty();
    try (Fleet fleet = stack.fleet()) {
      assertThat(Json.compact(fleet.snapshot(stack.scope())))
          .doesNotContain(
              "A=resolved", Base64.getEncoder().encodeToString("decrypted".getBytes(UTF_8)));
    }

    StackReport refused =
        stack.edit("configs: [settings]", "x-pre_deploy: {command: 'true'}").status();
    assertThat(refused.sync()).isEqualTo(SyncState.UNKNOWN);
    assertThat(refused.findings().getFirst().message())
        .contains("compose.yaml:5", "cannot run the x-pre_deploy");
  }

  @Test
  void aPasswordThatIsAWordStaysMaskedOnceItsVariableIsDropped() {
    TestStack stack =
        SwarmStacks.of(
            home,
            "services: {a: {image: 'lab/app:1', environment: {DBARG: '${DB_PASSWORD:-sesame}', B: b}}}");
    stack.assertSyncs();

    StackReport report = stack.edit("DBARG: '${DB_PASSWORD:-sesame}', ", "").status();

    assertThat(report.findings())
        .filteredOn(finding -> "environment.DBARG".equals(finding.field()))
        .extracting(finding -> String.valueOf(finding.actual()))
        .containsExactly("(secret)");
  }

  @Test
  void logsAreMaskedOnEveryNodeAndThroughARotationAndEachNodeKnowsItsUsage()
      throws InterruptedException {
    int port = TestStack.port();
    TestStack stack =
        SwarmStacks.of(
            home,
            """
            services:
              a:
                image: lab/app:1
                entrypoint: [sh, -c, 'echo "key $$API_TOKEN" >&2; exec sleep 999']
                stop_grace_period: 0s
                environment: {API_TOKEN: first-staple}
                ports: ['%d:80']
                deploy:
                  placement: {constraints: [node.hostname==h2]}
                  resources: {limits: {memory: 64M, cpus: '0.3'}}
            """
                .formatted(port));
    Path file = SwarmStacks.deployed(stack).workspaceFile();
    stack.write(
        "../driftline.yaml",
        "hosts: {h1: '%s', h2: '%s'}\nstacks: {@P: {path: @P, hosts: [h1], mode: swarm}}"
            .formatted(stack.lab.url("h1"), stack.lab.url("h2")));
    try (Fleet fleet = Fleets.live(Workspaces.read(file, stack.computer()), stack.computer());
        LogsTest.Followed log = new LogsTest.Followed(fleet, stack.scope())) {
      Eventually.holds("the task prints", () -> log.lines.size() == 1);

      HostUsage worker = fleet.survey().usage().of(Scope.onHost("h2"), false).getFirst();
      ContainerUsage task =
          worker.containers().stream()
              .filter(each -> each.name().startsWith(stack.name))
              .findFirst()
              .orElseThrow();
      assertThat(task.declared()).isEqualTo(new Limits(0.3, 64 << 20)).isEqualTo(task.limits());
      assertThat(worker.ports())
          .filteredOn(each -> each.port() == port)
          .extracting(OpenPort::declaration)
          .containsExactly(OpenPort.Declaration.DECLARED);
      assertThat(fleet.console().shellCommand("h1", task.id()))
          .contains("--host=" + stack.lab.url("h2"));

      stack.sh("docker service update -d --env-add API_TOKEN=second-staple ${P}_a");
      Eventually.holds("its successor prints", () -> log.lines.size() == 2);
      assertThat(log.lines)
          .allSatisfy(line -> {
            assertThat(line.text()).isEqualTo("key (secret)");
            assertThat(line.error()).isTrue();
            assertThat(line.source().host()).isEqualTo("h2");
            assertThat(line.source().container()).startsWith(stack.name + "_a.1.");
          });
    }
  }
}
