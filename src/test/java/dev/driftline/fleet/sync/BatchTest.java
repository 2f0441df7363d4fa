package dev.driftline.fleet.sync;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.base.StackId;
import dev.driftline.drift.apply.StepState;
import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Operation;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.Timing;
import dev.driftline.drift.report.Health;
import dev.driftline.drift.report.ResourceReport;
import dev.driftline.drift.report.StackReport;
import dev.driftline.drift.report.SyncState;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchTest {
  private record Step(Action action, String target, String reason) implements Operation {}

  /**
   * A plan is {@code STACK@HOST}, with {@code +NETWORK} that it uses, or {@code !} if it has
   * nothing to do.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          independent stacks       | a@1 b@1 c@2         | a@1; b@1; c@2
          one host first           | a@1 a@2 a@3         | a@1; a@2 after a@1; a@3 after a@1
          the first that changes   | a@1! a@2 a@3        | a@1; a@2; a@3 after a@2
          a shared network         | a@1+web b@1+web     | a@1; b@1 after a@1
          its name on another host | a@1+web b@2+web     | a@1; b@2
          """)
  void waits(String why, String plans, String expected) {
    Batch batch = batch(plans);

    assertThat(
            batch.plans().stream()
                .map(plan ->
                    name(plan)
                        + batch.before(plan).stream()
                            .map(other -> " after " + name(other))
                            .collect(Collectors.joining()))
                .collect(Collectors.joining("; ")))
        .isEqualTo(expected);
  }

  @Test
  void independentStacksRunTogetherAndOnlyAFirstHostIsSoaked() {
    Phaser both = new Phaser(2);
    Map<String, Duration> soaks = new ConcurrentHashMap<>();

    batch("a@1 a@2 b@1")
        .run(
            new Timing(Duration.ofMinutes(2), null),
            (plan, timing) -> {
              if (plan.stack().host().equals("1")) {
                assertThat(both.awaitAdvance(both.arrive())).isOne();
              }
              soaks.put(name(plan), timing.soak());
              return ended(plan, StepState.DONE);
            },
            () -> false);

    assertThat(soaks)
        .isEqualTo(
            Map.of(
                "a@1", Duration.ofMinutes(2), "b@1", Duration.ofMinutes(2), "a@2", Duration.ZERO));
  }

  @Test
  void aFailedFirstHostSparesTheRest() {
    List<SyncResult> results =
        batch("a@1 a@2 a@3")
            .run(Timing.DEFAULT, (plan, _) -> ended(plan, StepState.FAILED), () -> false);

    assertThat(results)
        .extracting(result -> result.outcome().message())
        .containsExactly(
            "FAILED", "Not started, as a on 1 failed.", "Not started, as a on 1 failed.");
  }

  private static SyncResult ended(Plan plan, StepState state) {
    return new SyncResult(
        plan,
        new SyncOutcome(state == StepState.DONE, state.name(), plan.before()),
        List.of(state));
  }

  private static String name(Plan plan) {
    return plan.stack().name() + "@" + plan.stack().host();
  }

  private static Batch batch(String plans) {
    return new Batch(Stream.of(plans.split(" ")).map(BatchTest::plan).toList());
  }

  private static Plan plan(String text) {
    List<ResourceReport> networks =
        Stream.of(text.split("\\+"))
            .skip(1)
            .map(name ->
                new ResourceReport(
                    ResourceReport.Type.NETWORK, name, SyncState.IN_SYNC, null, List.of()))
            .toList();
    StackReport report =
        new StackReport(
            new StackId(text.substring(0, 1), text.substring(2, 3)),
            "",
            SyncState.DRIFTED,
            Health.HEALTHY,
            List.of(),
            List.of(),
            networks);
    List<Operation> steps =
        text.endsWith("!") ? List.of() : List.of(new Step(Action.RECREATE, "web-1", ""));
    return new Plan(report, PlanOptions.SYNC, "", steps, List.of(), List.of());
  }
}
