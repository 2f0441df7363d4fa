package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.actual.watch.WatchListener;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A watched host is asked only for what has changed, and the verdict is that of a whole read. */
@EngineTest
class CatchUpTest {
  private static final String COMPOSE =
      """
      services:
        web: {image: '@P:1', stop_grace_period: 0s, environment: {MODE: a}}
        db: {image: lab/app:1, stop_grace_period: 0s, volumes: ['data:/data']}
      volumes: {data: {}}
      """;

  private final Semaphore changes = new Semaphore(0);
  private TestStack stack;
  private EngineProxy proxy;
  private Fleet fleet;

  @BeforeEach
  void watch(@TempDir Path home) throws Exception {
    stack = new TestStack(home, COMPOSE);
    stack.sh("docker tag lab/app:1 $P:1");
    stack.up();
    proxy = new EngineProxy("h1");
    fleet = Proxied.fleet(stack, proxy);
    Semaphore following = new Semaphore(0);
    fleet.watch(
        new WatchListener() {
          @Override
          public void changed(String host) {
            changes.release();
          }

          @Override
          public void following(String host) {
            following.release();
          }

          @Override
          public void lost(String host, Instant lastHeard) {}
        });
    assertThat(following.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
    while (changes.tryAcquire(3, TimeUnit.SECONDS)) {
      // The first round of events may reach back to the deploy.
    }
    assertThat(own(fleet.read(Scope.ALL).stacks()).sync()).isEqualTo(SyncState.IN_SYNC);
    proxy.takeRequests();
  }

  @AfterEach
  void clean() throws Exception {
    fleet.close();
    proxy.close();
    stack.sh("docker rmi -f $P:1");
    stack.close();
  }

  @Test
  void anEditedFileCostsNoInspectAndAnUpdatedContainerOne() throws InterruptedException {
    stack.edit("MODE: a", "MODE: b");
    catchUpUntil(report -> differs(report, "environment.MODE"));
    assertThat(reads()).isEmpty();

    stack.sh("docker update --cpu-shares 512 $P-db-1");
    catchUpUntil(report -> differs(report, "cpu_shares"));
    assertThat(reads())
        .containsExactly("GET /containers/" + stack.inspect("db-1", "{{.Id}}") + "/json");
  }

  @Test
  void eachKindOfChangeEndsInTheFindingsOfAWholeRead() throws InterruptedException {
    for (String change :
        List.of(
            "docker network disconnect ${P}_default $P-db-1",
            "docker tag lab/app:2 $P:1",
            "docker stop $P-web-1",
            "docker rename $P-web-1 $P-other",
            "docker rm -f $P-db-1",
            "docker volume rm ${P}_data",
            "docker rm $P-other; docker network rm ${P}_default",
            "docker-compose up -d --pull never")) {
      List<String> before = findings(stack.status());
      stack.sh(change);
      List<String> whole = findings(stack.status());
      assertThat(whole).as(change).isNotEqualTo(before);
      catchUpUntil(report -> findings(report).equals(whole));
    }
    assertThat(reads()).noneMatch(request -> request.startsWith("GET /containers/json"));
  }

  private void catchUpUntil(Predicate<StackReport> done) throws InterruptedException {
    StackReport report = null;
    do {
      assertThat(changes.tryAcquire(30, TimeUnit.SECONDS)).as("last read: %s", report).isTrue();
      report = own(fleet.catchUp("h1").stacks());
    } while (!done.test(report));
  }

  /** Without what every read or watch asks for. */
  private List<String> reads() {
    return proxy.takeRequests().stream()
        .filter(request -> !request.matches("GET /(_ping|info|events.*)"))
        .distinct()
        .toList();
  }

  private StackReport own(List<StackReport> stacks) {
    return stacks.stream().filter(each -> each.id().name().equals(stack.name)).findAny().get();
  }

  private static boolean differs(StackReport report, String field) {
    return report.findings().stream().anyMatch(finding -> field.equals(finding.field()));
  }

  private static List<String> findings(StackReport report) {
    return report.findings().stream().map(Finding::message).toList();
  }
}
