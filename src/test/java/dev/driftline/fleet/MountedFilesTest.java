package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.Finding;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.LabEngine;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@EngineTest
class MountedFilesTest {
  private static final String APP = "image: 'lab/app:1', stop_grace_period: 0s";

  @TempDir Path home;

  @Test
  void deliversToANewHostThenKeepsOwnerAndModeAndRestoresOnARevert() {
    try (TestStack stack =
        onServer(
            """
            services:
              a:
                {%s, volumes: ['./app.conf:/etc/app.conf:ro', './conf.d:/conf.d:ro'],
                 command: [sh, -c, '! grep -r broken /etc/app.conf /conf.d && exec sleep 600']}
              other: {%<s}
            """
                .formatted(APP))) {
      stack.write("app.conf", "first\n").write("conf.d/deep/site.conf", "site\n").assertSyncs();
      stack.sh("cd ../server; chown 12:34 app.conf; chmod 640 app.conf; touch conf.d/kept");
      String started = stack.inspect("a-1", "{{.State.StartedAt}}");

      stack.write("app.conf", "second\n");
      assertThat(drift(stack))
          .containsExactly("volumes./etc/app.conf.content UPDATE second\n first\n");
      assertThat(stack.steps(PlanOptions.SYNC))
          .containsExactly("deliver " + home.resolve("server/app.conf"), "restart a-1");
      if (LabEngine.isPodman()) {
        assertThat(stack.sync().message()).contains("Podman does not say whose it is");
        assertThat(stack.sh("cd ../server; cat app.conf; stat -c %u:%g app.conf"))
            .isEqualTo("first\n12:34");
        return;
      }
      stack.assertSyncs();
      String seen =
          "docker exec $P-a-1 sh -c 'cat /etc/app.conf; stat -c \"%u:%g %a\" /etc/app.conf; ls /conf.d'";
      assertThat(stack.sh(seen)).isEqualTo("second\n12:34 640\ndeep\nkept");
      assertThat(stack.inspect("a-1", "{{.State.StartedAt}}")).isNotEqualTo(started);

      SyncOutcome outcome =
          stack.write("app.conf", "third\n").write("conf.d/new.conf", "broken\n").sync();
      assertThat(outcome.message()).contains("runs again, as it was");
      assertThat(stack.sh(seen)).isEqualTo("second\n12:34 640\ndeep\nkept");
      assertThat(stack.sh("docker ps -aq -f label=dev.driftline.helper -f name=$P")).isEmpty();
    }
  }

  @Test
  void replacesTheFolderThatTheEngineMadeForAMissingFile() {
    try (TestStack stack =
        onServer("services: {a: {%s, volumes: ['./app.conf:/etc/app.conf:ro']}}".formatted(APP))) {
      stack.sh("cp -r . ../server; cd ../server; docker-compose -p $P up -d");
      stack.write("app.conf", "text\n");

      assertThat(drift(stack))
          .containsExactly("volumes./etc/app.conf.content RECREATE text\n null");
      stack.assertSyncs();
      assertThat(stack.sh("docker exec $P-a-1 cat /etc/app.conf")).isEqualTo("text");

      stack.sh("rm ../server/app.conf");
      assertThat(drift(stack)).hasSize(1);
      stack.assertSyncs();
      assertThat(home.resolve("server/app.conf")).hasContent("text");
    }
  }

  @Test
  void overwritesAWritableFileOnlyWhereItMatchesAnEarlierCommit() {
    try (TestStack stack =
        new TestStack(
            home,
            """
            services:
              a: {%s, volumes: ['./conf:/conf', './untracked.conf:/untracked.conf:ro']}
              b: {%<s, volumes: ['./conf/state.json:/state.json:ro']}
            """
                .formatted(APP))) {
      stack
          .write("conf/app.conf", "first\n")
          .write("conf/state.json", "")
          .write("conf/.gitkeep", "");
      String commit =
          "export GIT_DIR=../repo.git GIT_WORK_TREE=..; git add compose.yaml conf; git -c user.name=t -c user.email=t@example.com commit -qm change";
      stack.sh(
          "git init -q --bare -b main ../repo.git; "
              + commit
              + "; echo mine >untracked.conf; cp -r . ../server; cd ../server; rm conf/.gitkeep; docker-compose -p $P up -d");
      stack.sh("docker exec $P-a-1 sh -c 'echo certificates >/conf/state.json'");
      stack.write("conf/app.conf", "second\n").write("untracked.conf", "changed\n").sh(commit);
      stack.with("source: repo").alsoInWorkspace("sources: {repo: {git: ./repo.git, ref: main}}");

      assertThat(drift(stack))
          .containsExactly(
              "volumes./conf/app.conf.content UPDATE second\n first\n",
              "volumes./conf/state.json.content MANUAL  (secret)",
              "volumes./state.json.content MANUAL  (secret)");
      assertThat(stack.sync().message()).contains("drift remains");
      assertThat(stack.sh("cd ../server; cat conf/app.conf conf/state.json untracked.conf"))
          .isEqualTo("second\ncertificates\nmine");

      stack.sh("docker rm -f $P-a-1 $P-b-1");
      stack.with("remote_dir: " + home.resolve("server")).sync();
      assertThat(stack.sh("docker exec $P-b-1 cat /state.json")).isEqualTo("certificates");

      stack.with("ignore: ['*/state.json']");
      assertThat(drift(stack)).isEmpty();
    }
  }

  private TestStack onServer(String compose) {
    return new TestStack(home, compose)
        .with("remote_dir: " + home.resolve("server"))
        .with("mounted_files: [app.conf, conf.d]");
  }

  private static List<String> drift(TestStack stack) {
    return stack.status().findings().stream()
        .filter(Finding::isDrift)
        .map(finding ->
            finding.field()
                + " "
                + finding.remedy()
                + " "
                + finding.desired()
                + " "
                + finding.actual())
        .toList();
  }
}
