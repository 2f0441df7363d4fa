package dev.driftline.fleet.cut;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Archives;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import dev.driftline.actual.state.FileKey;
import dev.driftline.actual.state.LiveFile;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.desired.workspace.StackConfig;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.apply.SyncListener;
import dev.driftline.drift.plan.Goal;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.report.SyncState;
import dev.driftline.fleet.Fleet;
import dev.driftline.fleet.TestStack;
import dev.driftline.fleet.sync.SyncOutcome;
import dev.driftline.lab.EngineProxy;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** One stack on which cuts are tried one after another: Ann's syncs are cut, and Bob follows. */
final class Lane implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  final TestStack stack;
  final Engine engine = Lab.get().engine("h1");
  private final Scenario scenario;
  private final EngineProxy proxy = new EngineProxy("h1");
  private final Fleet ann;
  private final Fleet bob;
  private int round;

  Lane(Path home, Scenario scenario) throws IOException {
    this.scenario = scenario;
    stack = new TestStack(home, "").settlingFor(0);
    scenario.declare(stack);
    ann = stack.fleetAt(stack.computerOf("ann").with("DRIFTLINE_LOCK_SECONDS", "1"), proxy.url());
    bob = stack.fleetAt(stack.computerOf("bob"), Lab.get().url("h1"));
  }

  void deploy() {
    scenario.prepare(this, 0);
    bringUp();
    scenario.seed(this);
  }

  void bringUp() {
    bringTo(PlanOptions.SYNC);
  }

  void bringTo(PlanOptions options) {
    SyncOutcome outcome = sync(bob, options, () -> false);
    assertThat(outcome.succeeded()).as(outcome.message()).isTrue();
  }

  void play(Cut cut) {
    scenario.prepare(this, ++round);
    proxy.follow(cut);
    SyncOutcome first = sync(ann, scenario.options(), cut::isDead);
    if (first.succeeded()) {
      scenario.verify(this, round);
    }
    Plan plan = bob.plan(stack.scope(), scenario.followUp()).getFirst();
    if (plan.before().sync() == SyncState.IN_SYNC && !isDown(plan)) {
      scenario.verify(this, round);
    }
    SyncOutcome second = bob.apply(plan, listener(() -> false));
    if (second.overtaken()) {
      second = sync(bob, scenario.followUp(), () -> false); // as the command does by itself
    }
    assertThat(second.succeeded())
        .as("%s, then %s %s", first.message(), second.message(), second.after().findings())
        .isEqualTo(scenario.succeeds());
    scenario.verify(this, round);
    assertThat(names()).noneMatch(name -> name.contains("driftline"));
    if (inSwarm()) {
      assertThat(own("/configs").toString()).doesNotContain(DriftlineLabels.LOCK_SUFFIX);
    }
  }

  /** Exactly these containers exist, the lock apart, and they run with their restart policy. */
  void assertRunning(String... expected) {
    assertThat(names().stream().filter(name -> !name.equals("driftline-lock")))
        .containsExactlyInAnyOrder(expected);
    for (String name : expected) {
      Container container = container(name);
      assertThat(container.status()).as(name).isEqualTo("running");
      assertThat(container.hostConfig().at("/RestartPolicy/Name").asText())
          .as(name)
          .isEqualTo("always");
    }
  }

  Container container(String name) {
    return new Container(engine.get(ApiPath.of("/containers/{}/json", stack.name + "-" + name)));
  }

  void write(String container, String path, String text) {
    Archives.put(engine, stack.name + "-" + container, path, text.getBytes(UTF_8), 0644, 0, 0);
  }

  /** A container that has just started may take a moment to write it. */
  void assertFile(String container, String path, Object text) {
    Instant deadline = Instant.now().plus(PATIENCE);
    String found = read(container, path);
    while (!found.equals(text.toString()) && Instant.now().isBefore(deadline)) {
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
      found = read(container, path);
    }
    assertThat(found).as("%s in %s", path, container).isEqualTo(text.toString());
  }

  /** The objects under a path such as {@code /networks} whose name holds the stack's. */
  List<JsonNode> own(String path) {
    String filters = "{\"name\":[\"" + stack.name + "\"]}";
    return engine
        .get(ApiPath.of(path).with("all", "1").with("filters", filters))
        .valueStream()
        .toList();
  }

  @Override
  public void close() throws IOException {
    ann.close();
    bob.close();
    proxy.close();
    engine.close();
  }

  private boolean inSwarm() {
    return bob.workspace().stacks().getFirst().mode() == StackConfig.ModeName.SWARM;
  }

  private static boolean isDown(Plan plan) {
    return plan.options().goal() instanceof Goal.Down;
  }

  private List<String> names() {
    return own("/containers/json").stream()
        .filter(container -> !container.path("Labels").has(SwarmState.TASK))
        .map(container -> container.at("/Names/0").asText().replace("/" + stack.name + "-", ""))
        .toList();
  }

  private String read(String container, String path) {
    LiveFile file = Archives.get(engine, new FileKey(stack.name + "-" + container, path));
    return file instanceof LiveFile.Present present ? present.bytes().strip() : file.toString();
  }

  private SyncOutcome sync(Fleet fleet, PlanOptions options, BooleanSupplier dead) {
    return fleet.apply(fleet.plan(stack.scope(), options).getFirst(), listener(dead));
  }

  /** A dead computer is cancelled, or it would wait for its host to come back. */
  private SyncListener listener(BooleanSupplier dead) {
    return new SyncListener() {
      @Override
      public void step(int step, StepState state, String detail) {
        scenario.notice(Lane.this, detail);
      }

      @Override
      public void output(int step, String line) {}

      @Override
      public boolean confirmRevert(String question) {
        return true;
      }

      @Override
      public boolean cancelled() {
        return dead.getAsBoolean();
      }
    };
  }
}
