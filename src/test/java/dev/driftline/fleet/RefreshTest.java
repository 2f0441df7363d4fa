package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Log;
import dev.driftline.desired.workspace.SourceAccess;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A refresh reuses verdicts, and yet always says what a first read would. */
class RefreshTest {
  private static final String COMPOSE =
      """
      services:
        web:
          image: $P-app
          stop_grace_period: 0s
          mem_limit: 64m
          environment: {MODE: '${MODE}', TOKEN: 'secret://token'}
          volumes: ['./conf:/conf:ro', './data:/data', 'store:/store']
          healthcheck: {test: 'true', interval: 200ms}
      volumes: {store: {}}
      secrets: {token: {file: token.txt}}
      """;

  /** Each changes what the one before it left. */
  private static final List<String> CHANGES =
      List.of(
          "echo MODE=b >.env",
          "echo other-token >token.txt",
          "sed -i s/64m/65m/ compose.yaml",
          "echo 'services: {web: {labels: {a: b}}}' >compose.override.yaml",
          "docker update --memory 66m --memory-swap 132m $P-web-1",
          "docker tag lab/app:2 $P-app",
          "echo b >conf/app.conf",
          "mv data old && mkdir data",
          "docker stop $P-web-1",
          "echo 'services: [' >compose.override.yaml",
          "rm compose.override.yaml");

  @TempDir Path home;
  private final AtomicInteger compared = new AtomicInteger();

  @AfterEach
  void closeTheLog() {
    Log.close();
  }

  @Test
  void itComparesNothingOnAQuietHostAndMissesNoChange() {
    try (TestStack stack = new TestStack(home, "services: {}")) {
      stack
          .write("compose.yaml", COMPOSE.replace("$P", stack.name))
          .write(".env", "MODE=a\n")
          .write("token.txt", "first-token")
          .write("conf/app.conf", "a\n");
      stack.sh(
          "docker tag lab/app:1 $P-app; mkdir data; docker-compose up -d --wait; touch data/first");
      try (Fleet fleet = stack.fleet()) {
        fleet.watch(new Unheard());
        Log.copyTo(line -> compared.addAndGet(line.contains(": compare:") ? 1 : 0));
        StackReport last = refresh(fleet, stack);
        assertThat(compared).hasValue(1);

        stack.sh("sleep 0.5; touch data/row; rm data/row");
        assertThat(refresh(fleet, stack)).isEqualTo(last);
        assertThat(compared).as("despite health checks and a busy folder").hasValue(1);

        for (String change : CHANGES) {
          stack.sh(change);
          StackReport next = refresh(fleet, stack);
          assertThat(next).as(change).isNotEqualTo(last).isEqualTo(stack.status());
          last = next;
        }
      } finally {
        stack.sh("docker rm -f $P-web-1; docker rmi $P-app");
      }
    }
  }

  @Test
  void aGitStackIsFetchedAgainAndComparedOnlyAtANewCommit() {
    try (GitStack stack = new GitStack(home)) {
      stack.commit(
          "First",
          "services: {web: {image: 'lab/app:1', network_mode: none, stop_grace_period: 0s}}");
      stack.up();
      SourceAccess access = stack.access(false);
      try (Fleet fleet = stack.fleet(access)) {
        fleet.watch(new Unheard());
        Log.copyTo(line -> compared.addAndGet(line.contains(": compare:") ? 1 : 0));
        Supplier<StackReport> refresh =
            () -> {
              access.repositories().expire();
              return fleet.read(Scope.of(stack.id())).stacks().getFirst();
            };
        Instant first = refresh.get().details().revision().fetchedAt();
        assertThat(refresh.get().details().revision().fetchedAt()).isAfter(first);
        assertThat(compared).hasValue(1);

        stack.commit(
            "Second",
            "services: {web: {image: 'lab/app:2', network_mode: none, stop_grace_period: 0s}}");
        assertThat(refresh.get().sync()).isEqualTo(SyncState.DRIFTED);
        stack.sh("mv .git .gone");
        assertThat(refresh.get().sync()).as("once the fetch fails").isEqualTo(SyncState.UNKNOWN);
        stack.sh("mv .gone .git");
      }
    }
  }

  private static StackReport refresh(Fleet fleet, TestStack stack) {
    return fleet.read(stack.scope()).stacks().getFirst();
  }
}
