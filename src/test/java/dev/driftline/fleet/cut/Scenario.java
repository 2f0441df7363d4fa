package dev.driftline.fleet.cut;

import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.fleet.TestStack;

/**
 * A sync that can be run over and over on one stack. Each round has a number, which stands for
 * {@code @N} in the compose file.
 */
abstract class Scenario {
  /** What every service has: it stops at once, and has no network, which is dear to set up. */
  static final String COMMON =
      """
      x-app: &app {image: "lab/app:1", stop_grace_period: 1s, restart: always}
      x-alone: &alone {<<: *app, network_mode: none}
      """;

  private final String compose;

  Scenario(String compose) {
    this.compose = COMMON + compose;
  }

  /** Before the first deploy. */
  void declare(TestStack stack) {}

  /** Once the first deploy runs. */
  void seed(Lane lane) {}

  /** Sets the files and the host up for a round; round 0 is the first deploy. */
  void prepare(Lane lane, int round) {
    lane.stack.write("compose.yaml", compose.replace("@N", String.valueOf(round)));
  }

  PlanOptions options() {
    return PlanOptions.SYNC;
  }

  /** What the second computer asks for. */
  PlanOptions followUp() {
    return options();
  }

  /** Whether the sync can succeed. */
  boolean succeeds() {
    return true;
  }

  /** Taking and releasing the lock is the same in every sync, so few scenarios cut that too. */
  boolean cutsLock() {
    return false;
  }

  /** Hears what a sync of either computer is doing. */
  void notice(Lane lane, String detail) {}

  void clear(TestStack stack) {
    stack.close();
  }

  /** Asserts, without Driftline's judgement, that the host is as the round must leave it. */
  abstract void verify(Lane lane, int round);
}
