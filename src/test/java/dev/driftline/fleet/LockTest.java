package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.Computer;
import dev.driftline.drift.apply.HeldLock;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.scan.Scope;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.EngineTest;
import dev.driftline.lab.Stall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two operators, Ann and Bob, and one compose stack. */
@EngineTest
class LockTest {
  private static final String HELPERS = "docker ps -aq -f label=dev.driftline.helper -f name=$P";

  @TempDir Path home;
  private final RecordingListener bobHears = new RecordingListener();
  private TestStack stack;
  private EngineProxy proxy;

  @BeforeEach
  void deploy() throws IOException {
    stack =
        new TestStack(
                home,
                "services: {a: {image: 'lab/app:1', network_mode: none, environment: {V: old}}}")
            .settlingFor(0);
    proxy = new EngineProxy("h1");
    assertThat(
            syncBy(stack.computerOf("ann"), PlanOptions.SYNC, new RecordingListener()).succeeded())
        .isTrue();
  }

  @AfterEach
  void clean() throws IOException {
    proxy.close();
    stack.close();
  }

  @Test
  void oneProceedsAndTheOtherIsToldWhoForAsLongAsSheLives() throws Exception {
    stack.edit("old", "new");
    Stall stall = new Stall("_" + stack.name);
    Future<SyncOutcome> ann = annStalls(stall, "9");

    StackReport seen = stack.status();
    assertThat(seen.findings()).extracting(Finding::field).containsExactly("environment.V");
    try (Fleet fleet = stack.fleet()) {
      assertThat(fleet.read(Scope.ALL).stacks().toString()).doesNotContain("driftline-lock");
    }
    PlanOptions redeploy = PlanOptions.of(Flag.REDEPLOY);
    for (PlanOptions options :
        List.of(PlanOptions.SYNC, redeploy, PlanOptions.SYNC.toward(new Goal.Down()))) {
      SyncOutcome refused = bob(options);
      assertThat(refused.succeeded()).isFalse();
      assertThat(refused.message())
          .matches(
              "Nothing was changed. .* is being synced by ann on ann-laptop since [\\d-]{10} [\\d:]{8} UTC\\..*");
      assertThat(bobHears.states.values()).containsOnly(StepState.SKIPPED);
    }

    stall.end();
    assertThat(ann.get().succeeded()).isTrue();
    assertThat(stack.sh(HELPERS)).isEmpty();
  }

  @Test
  void aHolderShowsLifeEvenWhereFilesAreRefused() throws Exception {
    stack.edit("old", "new");
    Stall stall = new Stall("_" + stack.name);
    proxy.follow(exchange -> {
      if (exchange.method().equals("PUT")) {
        exchange.answer(403, "{\"message\":\"forbidden\"}");
      } else {
        stall.apply(exchange);
      }
    });
    Future<SyncOutcome> ann = ann("9");
    stall.awaitStart();
    assertThat(bob(PlanOptions.SYNC).message()).contains("is being synced by ann");
    stall.end();
    assertThat(ann.get().succeeded()).isTrue();
  }

  @Test
  void aPlanIsCheckedOnlyOnceTheLockIsHad() throws Exception {
    stack.edit("old", "new");
    Stall stall = new Stall("driftline-lock");
    Future<SyncOutcome> ann = annStalls(stall, "45");
    assertThat(bob(PlanOptions.SYNC).succeeded()).isTrue();
    String bobs = stack.inspect("a-1", "{{.Id}}");

    stall.end();
    assertThat(ann.get().message()).contains("no longer as they were");
    assertThat(stack.inspect("a-1", "{{.Id}}")).isEqualTo(bobs);
    assertThat(stack.sh(HELPERS)).isEmpty();
  }

  /** Ann's line stalls for longer than her lease, and comes back after Bob has taken over. */
  @Test
  void aHolderThatLostItsLockChangesNothingMore() throws Exception {
    stack.edit("old", "new");
    CountDownLatch stalled = new CountDownLatch(1);
    CountDownLatch back = new CountDownLatch(1);
    proxy.follow(exchange -> {
      if (stalled.getCount() == 0) {
        back.await();
      }
      if (exchange.path().contains("_" + stack.name) && exchange.changes()) {
        EngineProxy.Reply reply = exchange.fetch();
        stalled.countDown();
        exchange.answer(reply.status(), reply.body());
      } else {
        exchange.pass();
      }
    });
    Future<SyncOutcome> ann = ann("1");
    assertThat(stalled.await(2, TimeUnit.MINUTES)).isTrue();
    assertThat(bob(PlanOptions.SYNC).succeeded()).isTrue();
    assertThat(bobHears.lines).anyMatch(line -> line.contains("is locked by ann on ann-laptop"));

    proxy.takeRequests();
    back.countDown();
    assertThat(ann.get().message()).isEqualTo(HeldLock.LOST);
    String lock = "(PUT /containers/\\w+/archive|DELETE /containers/\\w+\\?v=1$).*";
    assertThat(proxy.takeRequests())
        .allMatch(request -> request.startsWith("GET") || request.matches(lock));
    assertThat(stack.status().sync()).isEqualTo(SyncState.IN_SYNC);
  }

  @Test
  void aLockThatIsRemovedByHandStopsItsSyncAtTheNextChange() throws Exception {
    stack.edit("old", "new");
    Stall stall = new Stall("_" + stack.name);
    Future<SyncOutcome> ann = annStalls(stall, "45");
    stack.sh("docker rm $P-driftline-lock");
    stall.end();
    assertThat(ann.get().message()).isEqualTo(HeldLock.LOST);
    assertThat(stack.inspect("a-1", "{{.State.Status}} {{.Config.Env}}"))
        .contains("running", "V=old");
  }

  @Test
  void aLostLockIsNamedWhenAReadFailsBeforeAnyBeatReturns() throws Exception {
    stack.edit("old", "new");
    CountDownLatch ended = new CountDownLatch(1);
    proxy.follow(exchange -> {
      if (exchange.path().contains("_" + stack.name) && exchange.changes()) {
        EngineProxy.Reply reply = exchange.fetch();
        stack.sh("docker rm -f $(docker ps -aq -f name=$P)");
        exchange.answer(reply.status(), reply.body());
      } else if (exchange.method().equals("PUT")) {
        ended.await();
      } else {
        exchange.pass();
      }
    });
    try {
      assertThat(ann("45").get().message()).isEqualTo(HeldLock.LOST);
    } finally {
      ended.countDown();
    }
  }

  @Test
  void aSyncWithNothingToDoSendsNoChange() throws Exception {
    assertThat(ann("45").get().message()).endsWith("is already in sync.");
    assertThat(proxy.takeRequests()).isNotEmpty().allMatch(request -> request.startsWith("GET"));
  }

  @Test
  void aHoldersWordsStayTextAndItsLeaseIsBounded() {
    stack.edit("old", "new");
    stack.sh(
        """
        docker create --name $P-driftline-lock -l dev.driftline.helper=lock -l dev.driftline.lease=9999 \\
          -l dev.driftline.user="$(printf 'eve\\033[2J\\nDone')" -l dev.driftline.desk="$(seq -s %s 500)" lab/app:1
        """);
    bobHears.cancelAt = stack.name;
    assertThat(bob(PlanOptions.SYNC).message()).contains("Nothing was changed", "cancelled");
    assertThat(bobHears.lines.getFirst())
        .contains("locked by eve?[2J?Done on 1%s2%s", "… since ?", "for 45 s")
        .hasSizeLessThan(250);
  }

  @Test
  void aContainerThatOnlyHasTheLocksNameIsLeftAlone() {
    stack.edit("old", "new").sh("docker create --name $P-driftline-lock lab/app:1");
    assertThat(bob(PlanOptions.SYNC).message()).contains("something else has it");
    assertThat(stack.inspect("driftline-lock", "{{.State.Status}}")).isEqualTo("created");
  }

  @Test
  void anEngineThatNeedsAnImageGetsAnEmptyOneForTheWhile() throws Exception {
    stack.edit("old", "new");
    proxy.follow(exchange -> {
      if (exchange.body().contains("\"Image\":\"\"")) {
        exchange.answer(500, "{\"message\":\"no image\"}");
      } else {
        exchange.pass();
      }
    });
    assertThat(ann("45").get().succeeded()).isTrue();
    assertThat(proxy.takeRequests()).anyMatch(request -> request.contains("fromSrc=-"));
    assertThat(stack.sh(HELPERS + "; docker images -qa -f label=dev.driftline.helper=marker"))
        .isEmpty();
  }

  private Future<SyncOutcome> annStalls(Stall stall, String lease) throws InterruptedException {
    proxy.follow(stall);
    Future<SyncOutcome> ann = ann(lease);
    stall.awaitStart();
    return ann;
  }

  private Future<SyncOutcome> ann(String lease) {
    Fleet fleet =
        stack.fleetAt(stack.computerOf("ann").with("DRIFTLINE_LOCK_SECONDS", lease), proxy.url());
    return CompletableFuture.supplyAsync(
        () -> stack.syncThrough(fleet, PlanOptions.SYNC, new RecordingListener()),
        Thread::startVirtualThread);
  }

  private SyncOutcome bob(PlanOptions options) {
    return syncBy(stack.computerOf("bob"), options, bobHears);
  }

  private SyncOutcome syncBy(Computer computer, PlanOptions options, SyncListener listener) {
    return stack.syncThrough(stack.fleetAt(computer, stack.lab.url("h1")), options, listener);
  }
}
