package dev.driftline.fleet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.driftline.drift.plan.Action;
import dev.driftline.drift.plan.Plan;
import dev.driftline.drift.plan.PlanOptions;
import dev.driftline.drift.plan.PlanOptions.Flag;
import dev.driftline.mode.compose.plan.ComposeOperation;
import dev.driftline.mode.compose.plan.Schedule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which steps of a plan wait for which. Those with no "after" start at once. */
class ScheduleTableTest {
  private static final String START_FIRST = "deploy: {update_config: {order: start-first}}";

  @TempDir Path home;

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          independent services | 64m => 128m; rm worker-2; rm guest-1 | db-1; guest-1; worker-2
          a dependant          | DB: one => DB: two                  | db-1; web-1 after db-1
          replicas in turn     | WORKER: one => WORKER: two          | worker-1; worker-2 after worker-1 settled
          with a delay         | WORKER: one => WORKER: two; replicas: 2 => replicas: 2, update_config: {delay: 7s} | worker-1; worker-2 after worker-1 settled and 7 s
          two at a time        | WORKER: one => WORKER: two; replicas: 2 => replicas: 2, update_config: {parallelism: 2} | worker-1; worker-2
          all at once          | WORKER: one => WORKER: two; replicas: 2 => replicas: 2, update_config: {parallelism: 0} | worker-1; worker-2
          new replicas         | replicas: 2 => replicas: 4          | worker-3; worker-4
          a namespace's guest  | VPN: one => VPN: two                | vpn-1; guest-1 after vpn-1
          swapped ports        | 28080 => X; 28081 => 28080; X => 28081 | vpn-1; web-1 after vpn-1; guest-1 after vpn-1, web-1
          swapped addresses    | 0.10} => X; 0.11} => 0.10}; X => 0.11} | vpn-1; web-1 after vpn-1; guest-1 after vpn-1, web-1
          a name changes hands | environment: {WEB: one} => container_name: shop-vpn-1; environment: {VPN: one} => container_name: tunnel | vpn-1; web-1 after vpn-1; guest-1 after vpn-1, web-1
          a free address       | WEB: one => WEB: two; rm worker-2   | web-1; worker-2 after web-1
          pulls overlap        | environment: {WEB: one} => image: lab/app:3; environment: {DB: one} => image: lab/app:4 | lab/app:4; lab/app:3; db-1 after lab/app:4, lab/app:3; web-1 after lab/app:4, lab/app:3, db-1
          a job on new data    | mem_limit: 64m => image: lab/app:2; ['true'] => [date] | db-1; seed-1 after db-1 settled; web-1 after db-1, seed-1
          removals go last     | replicas: 2 => replicas: 1; 64m => 128m | db-1; worker-2 after db-1 confirmed
          """)
  void waits(String why, String changes, String expected) throws IOException {
    RecordedShop shop = new RecordedShop(home, changes);
    List<ComposeOperation> operations =
        shop.plan(PlanOptions.SYNC).operations().stream()
            .map(ComposeOperation.class::cast)
            .toList();
    Schedule schedule = new Schedule(shop.assessment(), operations);
    IntFunction<String> name = at -> operations.get(at).target().replace("shop-", "");

    List<String> steps = new ArrayList<>();
    for (int at = 0; at < operations.size(); at++) {
      String waits =
          schedule.waits(at).stream()
              .map(wait ->
                  name.apply(wait.operation())
                      + (wait.stage() == Schedule.Stage.RAN
                          ? ""
                          : " " + wait.stage().name().toLowerCase(Locale.ROOT))
                      + (wait.delay().isZero() ? "" : " and " + wait.delay().toSeconds() + " s"))
              .collect(Collectors.joining(", "));
      if (operations.get(at).action() != Action.BACKUP) {
        steps.add(name.apply(at) + (waits.isEmpty() ? "" : " after " + waits));
      }
    }
    assertThat(String.join("; ", steps)).isEqualTo(expected);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          web-1    | environment: {WEB: one} => @                        | it publishes a host port
          web-1    | ports: ['28080:80'] => @                            | it has a fixed address
          db-1     | environment: {DB: one} => @                         | both would write to /data
          guest-1  | service:vpn => service:vpn\\n    volumes: ['store:/data:ro']\\n    @ | it shares a namespace
          """)
  void startFirstSaysWhyItStopsFirst(String container, String changes, String reason)
      throws IOException {
    Plan plan =
        new RecordedShop(home, changes.replace("@", START_FIRST))
            .plan(PlanOptions.of(Flag.ACCEPT_MOUNT_CHANGES));

    assertThat(plan.operations())
        .filteredOn(step ->
            step instanceof ComposeOperation.Replace && step.target().equals("shop-" + container))
        .singleElement()
        .satisfies(step -> {
          assertThat(((ComposeOperation.Replace) step).startFirst()).isFalse();
          assertThat(step.reason()).contains(reason);
        });
  }
}
