package dev.driftline.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.files.FileAccess;
import dev.driftline.actual.files.HostFiles;
import dev.driftline.actual.transport.Engines;
import dev.driftline.actual.watch.WatchListener;
import dev.driftline.base.HostAddress;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@EngineTest
class OnHostTest {
  @TempDir Path home;

  @Test
  void anEditOnTheHostIsSeenSyncedAndUndoneAndLeavesNothingOnThisComputer()
      throws IOException, InterruptedException {
    String compose =
        "services: {a: {image: 'lab/app:1', stop_grace_period: 0s, network_mode: none, hostname: onlythere, env_file: a.env}}";
    try (HostStack stack =
            new HostStack(home, "h1", compose).write("a.env", "MODE=earlier\n").up();
        Fleet fleet = stack.declared("ssh://h1")) {
      Semaphore changed = new Semaphore(0);
      fleet.watch(
          new WatchListener() {
            @Override
            public void changed(String host) {
              changed.release();
            }

            @Override
            public void following(String host) {}

            @Override
            public void lost(String host, @Nullable Instant lastHeard) {}
          });
      assertThat(stack.status(fleet).sync()).isEqualTo(SyncState.IN_SYNC);
      assertThat(stack.status(fleet).source()).isEqualTo("h1:" + stack.folder);

      changed.drainPermits();
      stack.write("a.env", "MODE=afterwards\n");
      assertThat(changed.tryAcquire(30, TimeUnit.SECONDS)).isTrue();
      assertThat(stack.status(fleet).sync()).isEqualTo(SyncState.DRIFTED);
      SyncOutcome synced = stack.apply(fleet, PlanOptions.SYNC);
      assertThat(synced.succeeded()).as(synced.message()).isTrue();
      assertThat(stack.there("docker exec $P-a-1 sh -c 'echo $MODE'")).isEqualTo("afterwards");

      SyncOutcome undone = stack.apply(fleet, PlanOptions.SYNC.toward(Goal.Rollback.undoing(1)));
      assertThat(undone.succeeded()).as(undone.message()).isTrue();
      assertThat(stack.there("docker exec $P-a-1 sh -c 'echo $MODE'")).isEqualTo("earlier");
      try (Stream<Path> files = Files.walk(home)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
              .as("%s", file)
              .doesNotContain("onlythere", "afterwards");
        }
      }
    }
  }

  @Test
  void aStackIsReadThroughAHelperWhereThereIsNoLogin() {
    String compose =
        "services: {a: {image: 'lab/app:1', stop_grace_period: 0s, network_mode: none, volumes: ['./conf:/conf:ro']}}";
    try (HostStack stack = new HostStack(home, "h1", compose).write("conf/a.conf", "").up();
        Fleet fleet = stack.declared(stack.lab.url("h1"))) {
      StackReport report = stack.status(fleet);

      assertThat(report.sync()).as("%s", report.findings()).isEqualTo(SyncState.IN_SYNC);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ssh", "helper"})
  void aFileIsReplacedThroughItsLinkWithItsOwnerAndModeUnlessItHasChanged(String route) {
    try (HostStack stack = new HostStack(home, "h1", "")) {
      stack.there(
          "mkdir real; echo one >\"real/it's\"; chown 12:34 real real/*; chmod 640 real/*; ln -s $PWD/real/* link");
      HostAddress address =
          new HostAddress.Url(route.equals("ssh") ? "ssh://h1" : stack.lab.url("h1"), null);
      try (Engine engine = Engines.open(address, stack.computer());
          HostFiles files = new HostFiles(address, engine, false, stack.computer());
          HostFiles readOnly = new HostFiles(address, engine, true, stack.computer())) {
        FileAccess host = files.ofStacks();
        String link = stack.folder + "/link";
        byte[] one = "one\n".getBytes(UTF_8);
        byte[] large = "$(two) é\n".repeat(30_000).getBytes(UTF_8);

        assertThatThrownBy(() -> readOnly.ofStacks().replace(link, one, large))
            .hasMessageContaining("read-only");
        host.replace(link, one, large);
        assertThatThrownBy(() -> host.replace(link, one, new byte[1]))
            .hasMessageContaining("has changed");
        host.replace(stack.folder + "/real/new", new byte[0], one);

        assertThat(stack.file("real/it's")).hasBinaryContent(large);
        assertThat(stack.there("test -L link; cd real; stat -c '%n %u:%g %a' $(ls -A)"))
            .isEqualTo("it's 12:34 640\nnew 12:34 600");
        assertThat(host.list(Set.of(stack.folder), 8, 5).get(stack.folder))
            .containsExactlyInAnyOrder("compose.yaml", "link", "real", "real/new", "real/it's");
      }
    }
  }

  @Test
  void aBuildTakesItsContextFromTheHost() {
    try (HostStack stack =
            new HostStack(
                    home,
                    "h1",
                    "services: {a: {build: app, stop_grace_period: 0s, network_mode: none}}")
                .write("app/Dockerfile", "FROM lab/app:1\nCOPY . /built\n")
                .write("app/.dockerignore", "data\n**/*.tmp\nDockerfile\n")
                .write("app/src/page", "there")
                .write("app/src/old.tmp", "")
                .write("app/data/rows", "");
        Fleet fleet = stack.declared("ssh://h1")) {
      SyncOutcome outcome = stack.apply(fleet, PlanOptions.SYNC);

      assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
      assertThat(
              stack.there(
                  "docker exec $P-a-1 sh -c 'cd /built; ls . src; cat src/page'; docker rm -f $P-a-1 >/dev/null; docker rmi $P-a >/dev/null"))
          .isEqualTo(".:\nsrc\n\nsrc:\npage\nthere");

      stack.write("app/Dockerfile", "FROM lab/app:1\nCOPY onlythere /\n");
      assertThat(stack.apply(fleet, PlanOptions.SYNC).message()).contains("onlythere");
      assertThat(home.resolve(".driftline/history.db"))
          .content(StandardCharsets.ISO_8859_1)
          .doesNotContain("onlythere");

      stack.write(
          "compose.yaml",
          "services: {a: {build: {context: app, ssh: [default]}, network_mode: none}}");
      assertThat(stack.apply(fleet, PlanOptions.SYNC).message()).contains("cannot use ssh");
    }
  }
}
