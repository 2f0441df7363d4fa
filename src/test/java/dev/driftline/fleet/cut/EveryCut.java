package dev.driftline.fleet.cut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.DriftlineException;
import dev.driftline.lab.Lab;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiPredicate;

/** Tries cuts at the changing requests of a scenario, on a few stacks side by side. */
final class EveryCut {
  private static final int MOST_LANES = 4;
  private static final int CUTS_PER_LANE = 4;
  private static final String LITTER = "docker volume ls -q -f dangling=true; docker images -aq";

  private final Path home;
  private final Scenario scenario;
  private final Queue<Cut> cuts = new ConcurrentLinkedQueue<>();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();
  private final Queue<Lane> lanes = new ConcurrentLinkedQueue<>();

  private EveryCut(Path home, Scenario scenario) {
    this.home = home;
    this.scenario = scenario;
  }

  /**
   * A kill at every change, and each passing fault at every third. {@code changes} is how many the
   * sync makes, so that no step drops out unnoticed.
   */
  static void of(Path home, int changes, Scenario scenario) throws Exception {
    cut(
        home,
        changes,
        (kind, index) ->
            kind == Cut.Kind.DEAD_AFTER || index % 3 == (kind == Cut.Kind.ONCE_BEFORE ? 0 : 1),
        scenario);
  }

  /** For a long sync: a kill at every second change. */
  static void killed(Path home, int changes, Scenario scenario) throws Exception {
    cut(home, changes, (kind, index) -> kind == Cut.Kind.DEAD_AFTER && index % 2 == 0, scenario);
  }

  /** With {@code -Dcut.all=true}, every kind is tried at every change. */
  private static void cut(
      Path home, int changes, BiPredicate<Cut.Kind, Integer> usual, Scenario scenario)
      throws Exception {
    EveryCut run = new EveryCut(home, scenario);
    List<String> before = Lab.get().sh("h1", LITTER).lines().toList();
    try {
      run.run(changes, usual.or((_, _) -> Boolean.getBoolean("cut.all")));
      assertThat(run.faults).isEmpty();
      assertThat(Lab.get().sh("h1", LITTER).lines().filter(name -> !name.startsWith("t-")))
          .as("anonymous volumes without a container, and images")
          .isSubsetOf(before);
    } finally {
      for (Lane lane : run.lanes) {
        lane.close();
        scenario.clear(lane.stack);
      }
    }
  }

  private void run(int changes, BiPredicate<Cut.Kind, Integer> tried) throws Exception {
    Lane first = open();
    Cut none = Cut.none(scenario.cutsLock());
    first.play(none);
    assertThat(none.changes()).hasSize(changes);
    for (int index = 0; index < changes; index++) {
      for (Cut.Kind kind : Cut.Kind.values()) {
        if (tried.test(kind, index)) {
          cuts.add(new Cut(kind, index, scenario.cutsLock()));
        }
      }
    }
    List<Callable<Void>> work = new ArrayList<>(List.of(() -> drain(first)));
    while (work.size() < Math.min(MOST_LANES, cuts.size() / CUTS_PER_LANE)) {
      work.add(() -> drain(open()));
    }
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      for (Future<Void> lane : threads.invokeAll(work)) {
        lane.get();
      }
    }
  }

  private Void drain(Lane first) throws IOException {
    Lane lane = first;
    for (Cut cut = cuts.poll(); cut != null; cut = cuts.poll()) {
      try {
        lane.play(cut);
        assertThat(cut.wasMade()).as("the cut was made").isTrue();
      } catch (AssertionError | DriftlineException e) {
        faults.add("%n%s: %s".formatted(cut, e.getMessage()));
        lane = open(); // one fault must not show as many
      }
    }
    return null;
  }

  private Lane open() throws IOException {
    Lane lane = new Lane(home, scenario);
    lanes.add(lane);
    lane.deploy();
    return lane;
  }
}
