package dev.driftline.fleet;

import static dev.driftline.fleet.GitStack.messages;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.driftline.desired.workspace.Workspaces;
import dev.driftline.drift.report.FieldHistory;
import dev.driftline.drift.report.FieldHistory.Cause;
import dev.driftline.drift.report.ServiceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.EnvDraft;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EngineTest
class GitSourcesTest {
  private static final String ONE = "services: {a: {image: 'lab/app:1', network_mode: none}}";
  private static final String TWO =
      ONE.replace("}}", "}, b: {image: 'lab/app:1', network_mode: none}}");

  @TempDir Path home;
  private GitStack stack;

  @BeforeEach
  void create() {
    stack = new GitStack(home);
  }

  @AfterEach
  void clean() {
    stack.close();
  }

  @Test
  void tellsWhichSideMovedFromAnyComputer() {
    String compose =
        """
        services:
          a:
            image: lab/app:1
            network_mode: none
            pids_limit: 50
            cpu_shares: 100
            environment:
              MODE: old\
        """;
    String first = stack.commit("First", compose);
    stack.assertSyncs();
    assertThat(stack.sh("docker inspect -f '{{.Config.Labels}}' $P-a-1"))
        .contains("dev.driftline.commit:" + first, "working_dir: ")
        .doesNotContain(home.toString(), "infra.git");
    String second = stack.commit("Second", compose.replace("old", "new"));
    String third = stack.commit("Third", compose.replace("old", "new").replace("100", "200"));
    stack.sh("docker update --pids-limit 60 --cpu-shares 300 $P-a-1; rm -r ../.driftline");

    StackReport report = stack.status();

    assertThat(report.details().revision().commit().id()).isEqualTo(third);
    assertThat(report.details().history())
        .extracting(
            FieldHistory::field,
            FieldHistory::cause,
            field -> field.commit().id(),
            FieldHistory::applied)
        .containsExactlyInAnyOrder(
            tuple("environment.MODE", Cause.FILE, second, first),
            tuple("pids_limit", Cause.HOST, first, first),
            tuple("cpu_shares", Cause.BOTH, third, first));
    assertThat(messages(report))
        .contains(
            "Someone changed the host since " + first.substring(0, 7), "\"Second\" (Tester, ");
  }

  @Test
  void remembersAChangeInPlaceAndBlamesNoOneForAnOverlaysValue() {
    String compose =
        "services: {a: {image: 'lab/app:1', network_mode: none, pids_limit: 50, environment: {MODE: '${MODE}'}}}";
    stack.commit("First", compose);
    stack.with("overlay: private").sh("mkdir ../private; echo MODE=one >../private/.env");
    stack.assertSyncs();
    String second = stack.commit("Second", compose.replace("50", "70"));
    stack.assertSyncs();
    stack.sh("docker update --pids-limit 50 $P-a-1; echo MODE=two >../private/.env");

    assertThat(stack.status().details().history())
        .extracting(FieldHistory::field, FieldHistory::cause, FieldHistory::applied)
        .containsExactlyInAnyOrder(
            tuple("pids_limit", Cause.HOST, second),
            tuple("environment.MODE", Cause.NOT_GIT, second));
  }

  @Test
  void prunesNothingAfterAFailedFetchOfflineOrInAPreview() {
    stack.commit("Both", TWO);
    stack.up();
    stack.sh("git branch both");
    String last = stack.commit("Drop b", ONE);
    assertThat(stack.status().sync()).isEqualTo(SyncState.DRIFTED);

    assertThat(stack.status(stack.access(false).previewing(Map.of("infra", "both"))).sync())
        .isEqualTo(SyncState.IN_SYNC);
    assertThat(stack.sync(stack.access(false).previewing(Map.of("infra", last))).message())
        .contains("preview");

    stack.sh("mv .git ../away");
    SyncOutcome failed = stack.sync(stack.access(false));
    assertThat(failed.succeeded()).isFalse();
    assertThat(failed.after().sync()).isEqualTo(SyncState.UNKNOWN);
    assertThat(failed.after().services())
        .extracting(ServiceReport::sync)
        .containsOnly(SyncState.UNKNOWN);
    assertThat(failed.message())
        .contains("no git repository", "last good commit is " + last.substring(0, 7), " ago");
    assertThat(stack.sync(stack.access(true)).after().sync()).isEqualTo(SyncState.DRIFTED);
    assertThat(stack.running()).containsExactly("a", "b");

    stack.sh("mv ../away .git");
    stack.assertSyncs();
    assertThat(stack.running()).containsExactly("a");
  }

  @Test
  void resolvesRelativeBindsOnTheHostOrAsksForRemoteDir() {
    stack.commit("First", ONE.replace("none", "none, volumes: ['./data:/data']"));
    assertThat(messages(stack.status())).contains("compose.yaml:1", "Set remote_dir");

    stack.sh(
        "mkdir ../server; cp compose.yaml ../server; cd ../server; docker-compose -p $P up -d");
    assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);
    assertThat(stack.with("remote_dir: /srv/other").status().findings())
        .anyMatch(finding -> String.valueOf(finding.desired()).contains("/srv/other/data"));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          linked compose file | rm compose.yaml; ln -s @/private.yaml compose.yaml | {}
          linked .env         | ln -s ../private.env .env                    | {services: {a: {image: x}}}
          env_file            | true                                         | {services: {a: {image: x, env_file: @/private.env}}}
          optional env_file   | true | {services: {a: {image: x, env_file: [{path: ../private.env, required: false}]}}}
          label_file          | true                                         | {services: {a: {image: x, label_file: ../private.env}}}
          include             | true                                         | {include: [@/private.yaml]}
          extends             | ln -s .. up                                  | {services: {a: {extends: {file: up/private.yaml, service: a}}}}
          COMPOSE_FILE        | echo COMPOSE_FILE=@/private.yaml >.env       | {}
          seccomp profile     | true                                         | {services: {a: {image: x, security_opt: ['seccomp=@/private.env']}}}
          build context       | true                                         | {services: {a: {build: @}}}
          linked context      | ln -s @ app                                  | {services: {a: {build: app}}}
          linked Dockerfile   | ln -s @/private.env Dockerfile               | {services: {a: {build: .}}}
          Dockerfile          | true                                         | {services: {a: {build: {dockerfile: @/private.env}}}}
          further context     | true                                         | {services: {a: {build: {additional_contexts: {x: @}}}}}
          build key           | true                                         | {services: {a: {build: {ssh: [k=@/private.env]}}}}
          build secret        | true | {services: {a: {build: {secrets: [s]}}}, secrets: {s: {file: @/private.env}}}
          patch file          | echo '{version: 1, patchUpdated: {generators: [{command: cat compose.yaml}], patchFile: @/private.yaml}}' >.flux.yaml | {services: {}}
          """)
  void readsNothingOutsideTheRepository(String name, String script, String compose) {
    stack.repo.commit(
        "First",
        "echo LEAK=leaked >../private.env; echo 'services: {a: {image: leaked}}' >../private.yaml\n"
            + ("echo \"" + compose + "\" >compose.yaml; " + script).replace("@", home.toString()));

    StackReport report = stack.status();

    assertThat(report.sync()).isEqualTo(SyncState.UNKNOWN);
    assertThat(messages(report)).contains("leads outside the repository").doesNotContain("leaked");
  }

  @Test
  void buildsFromTheCommitAndNotFromTheWorkingTree() {
    stack.repo.commit(
        "Context",
        "mkdir app; printf 'FROM lab/app:1\\nCOPY file /file\\n' >app/Dockerfile; echo committed >app/file");
    stack.commit("First", "services: {a: {build: app, network_mode: none}}");
    stack.sh("echo uncommitted >app/file");
    try {
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 cat /file")).isEqualTo("committed");
      stack.repo.commit("Second", "true");
      assertThat(stack.status().sync()).isEqualTo(SyncState.DRIFTED);
    } finally {
      stack.sh("docker rm -f $P-a-1; docker rmi -f $P-a");
    }
  }

  @Test
  void discoversStacksAndStandsInForThemWhenItCannot() throws IOException {
    stack.repo.commit(
        "First",
        "for s in one two; do mkdir -p edge/$s ../private/edge/$s; echo \"services: {a: {image: 'lab/app:\\$TAG'}}\" >edge/$s/compose.yaml; done; echo TAG=2 >../private/edge/two/.env");
    String workspace =
        """
        hosts: {h1: '%s'}
        sources:
          infra: {git: infra, ref: main, paths: [edge/*], hosts: [h1], overlay: private}
        stacks:
          one: {environment: {TAG: 1}}
        """
            .formatted(stack.lab.url("h1"));

    assertThat(declared(workspace))
        .extracting(
            report -> report.id().name(),
            StackReport::source,
            report -> report.services().getFirst().desiredImage())
        .containsExactly(
            tuple("one", "git:infra/edge/one", "lab/app:1"),
            tuple("two", "git:infra/edge/two", "lab/app:2"));
    assertThat(declared(workspace.replace("main", "gone")))
        .hasSize(2)
        .allSatisfy(report -> assertThat(messages(report)).contains("no such ref"));
    assertThat(declared(workspace.replace("edge/*", "core/*")))
        .hasSize(2)
        .allSatisfy(report -> assertThat(messages(report)).contains("matches no folder"));
  }

  @Test
  void recoversAMissingEnvFileFromTheLiveValues() {
    stack.commit(
        "First",
        """
        services:
          a:
            image: lab/app:${TAG}
            restart: ${RESTART:-no}
            read_only: ${LOCKED:-false}
            network_mode: none
            volumes: ["${DATA}:/data"]
            environment:
              URL: postgres://${DB_USER:?}:${DB_PASSWORD}@db/app
              PAIR: ${LEFT}${RIGHT}
          b:
            image: lab/app:1
            network_mode: none
            env_file: .env\
        """);
    stack.sh(
        """
        cat >.env <<END
        TAG=2
        RESTART=always
        DATA=$HOME/data
        DB_USER=app
        DB_PASSWORD='CANARY-1 \\$x "q" \\\\ #'
        EXTRA="two\\\\nlines"
        END
        """
            .replace("$HOME", home.toString()));
    stack.sh("LEFT=a RIGHT=b docker-compose -p $P up -d; rm .env");
    stack.with("overlay: private");
    assertThat(stack.status().details().missingEnvFile()).isEqualTo(".env");

    try (Fleet fleet = stack.fleet(stack.access(false))) {
      EnvDraft draft = fleet.draftEnvFile(stack.id());
      assertThat(draft.variables())
          .containsExactly("DATA", "DB_PASSWORD", "DB_USER", "EXTRA", "RESTART", "TAG");
      assertThat(draft.unknown()).containsExactly("LEFT", "RIGHT");
      draft.write(home.resolve("private"));
      assertThatThrownBy(() -> draft.write(home.resolve("private")))
          .hasMessageContaining("left as it is");
    }

    StackReport after = stack.with("environment: {LEFT: a, RIGHT: b}").status();
    assertThat(after.sync()).as(messages(after)).isEqualTo(SyncState.IN_SYNC);
    assertThat(after.details().missingEnvFile()).isNull();
    assertThat(stack.sh("stat -c %a ../private/.env; grep -rl CANARY ../.driftline || true"))
        .isEqualTo("600");
  }

  private List<StackReport> declared(String workspace) throws IOException {
    try (Fleet fleet =
        Fleets.live(
            Workspaces.read(
                Files.writeString(home.resolve("driftline.yaml"), workspace), stack.computer()),
            stack.computer())) {
      return fleet.read(Scope.ALL).stacks().stream()
          .filter(report -> report.source() != null)
          .toList();
    }
  }
}
