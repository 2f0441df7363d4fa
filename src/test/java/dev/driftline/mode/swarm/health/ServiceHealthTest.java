package dev.driftline.mode.swarm.health;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Json;
import dev.driftline.drift.report.Finding;
import dev.driftline.drift.report.Health;
import dev.driftline.mode.swarm.placement.Scheduler;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ServiceHealthTest {
  private static final Instant NOW = Instant.parse("2026-01-10T00:00:00Z");

  /**
   * Tasks are {@code slot:state:seconds ago}; {@code old} marks an earlier spec, {@code down} the
   * node.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          steady              | 1 | any  |                    | 1:running:900                                             | HEALTHY     |
          one failure         | 1 | any  |                    | 1:failed:8 1:running:2                                    | HEALTHY     |
          starting again      | 1 | any  |                    | 1:failed:2 1:starting:1                                   | PROGRESSING |
          loop, up just now   | 1 | any  |                    | 1:failed:22 1:failed:14 1:failed:6 1:running:5            | DEGRADED    | at least 3 failures, about 8 s apart
          slow loop           | 1 | any  |                    | 1:failed:2400 1:failed:1500 1:failed:600 1:running:590    | DEGRADED    | about 15 min apart
          loop that exits 0   | 1 | any  |                    | 1:complete:12 1:complete:6 1:starting:1                   | DEGRADED    | exited with 0
          loop in one replica | 2 | any  |                    | 1:running:900 2:failed:9 2:failed:3 2:running:1           | DEGRADED    | in 1 of 2 replicas
          ended, node ahead   | 1 | any  |                    | 1:failed:72:ahead 1:failed:66:ahead 1:running:55:ahead    | HEALTHY     |
          loop, node behind   | 1 | any  |                    | 1:failed:14:behind 1:failed:6:behind 1:running:5:behind   | DEGRADED    | the latest 6 s ago
          loop that ended     | 1 | any  |                    | 1:failed:72 1:failed:66 1:failed:60 1:running:55          | HEALTHY     |
          ended, one older    | 1 | any  |                    | 1:failed:9000 1:failed:306 1:failed:300 1:running:295     | HEALTHY     |
          failures days apart | 1 | any  |                    | 1:failed:400000 1:failed:200000 1:failed:30 1:running:25  | HEALTHY     |
          one each in a blip  | 2 | any  |                    | 1:failed:9 2:failed:8 1:running:3 2:running:2             | HEALTHY     |
          loop that was fixed | 1 | any  | completed          | 1:failed:14:old 1:failed:8:old 1:running:6                | HEALTHY     |
          updates             | 1 | any  | completed          | 1:shutdown:20:old 1:shutdown:10:old 1:running:9           | HEALTHY     |
          rollout             | 2 | any  | updating           | 1:shutdown:5:old 1:running:3 2:running:900:old            | PROGRESSING | 1 of 2 tasks updated
          latched             | 1 | any  | paused             | 1:shutdown:60:old 1:failed:58 1:running:55                | HEALTHY     | still marked paused
          paused for cause    | 2 | any  | paused             | 1:failed:3 1:starting:1 2:running:900:old                 | DEGRADED    | paused with 0 of 2
          rolled back         | 1 | any  | rollback_completed | 1:failed:30:old 1:running:25                              | HEALTHY     | rolled back. A task failed 30 s ago: boom
          one-shot, done      | 1 | none |                    | 1:complete:500                                            | HEALTHY     |
          one-shot, updated   | 1 | none | paused             | 1:complete:500:old 1:complete:5                           | HEALTHY     |
          given up            | 1 | none |                    | 1:failed:500                                              | DEGRADED    | starts no other
          node down, moved    | 1 | any  |                    | 1:running:900:down 1:running:20                           | HEALTHY     | Node far is down
          node down, moving   | 1 | any  |                    | 1:running:900:down 1:starting:1                           | PROGRESSING | 0 of 1 run
          """)
  void judgesTheHistory(
      String why,
      int replicas,
      String restart,
      String update,
      String tasks,
      Health health,
      String message)
      throws IOException {
    ObjectNode service = Json.object().put("ID", "s");
    service.withObject("/Spec/Mode/Replicated").put("Replicas", replicas);
    ObjectNode template = service.withObject("/Spec/TaskTemplate").put("ForceUpdate", 1);
    template.putObject("RestartPolicy").put("Condition", restart);
    service.putObject("UpdateStatus").put("State", update);
    JsonNode nodes =
        Json.parse(
            """
            [{"ID": "near", "Status": {"State": "ready"}, "Spec": {"Availability": "active"}}, {"ID": "far", "Status": {"State": "down"}}]\
            """);
    SwarmState swarm =
        new SwarmState(
            null,
            nodes.valueStream().map(SwarmNode::new).toList(),
            List.of(new SwarmService(service)),
            Pattern.compile(" ")
                .splitAsStream(tasks)
                .map(task -> task(List.of(task.split(":", -1)), template))
                .toList(),
            List.of(),
            List.of());

    ServiceHealth judged =
        new ServiceHealth(
            new TaskHistory(swarm.services().getFirst(), swarm, false),
            new Scheduler(swarm, List.of(), List.of()),
            NOW);

    assertThat(judged.health()).isEqualTo(health);
    if (message == null) {
      assertThat(judged.findings()).isEmpty();
    } else {
      assertThat(judged.findings())
          .singleElement()
          .extracting(Finding::message)
          .asString()
          .contains(message);
    }
  }

  private static SwarmTask task(List<String> parts, ObjectNode template) {
    String state = parts.get(1);
    boolean wanted = Set.of("running", "starting").contains(state) && !parts.contains("down");
    ObjectNode task =
        Json.object()
            .put("ID", String.join("-", parts))
            .put("ServiceID", "s")
            .put("Slot", Integer.parseInt(parts.getFirst()))
            .put("NodeID", parts.contains("down") ? "far" : "near")
            .put("DesiredState", wanted ? "running" : "shutdown");
    task.set("Spec", template.deepCopy().put("ForceUpdate", parts.contains("old") ? 0 : 1));
    Instant at = NOW.minusSeconds(Long.parseLong(parts.get(2)));
    int skew = parts.contains("ahead") ? 20_000 : (parts.contains("behind") ? -20_000 : 0);
    if (skew != 0) {
      task.put("CreatedAt", at.minusSeconds(2).toString()).put("UpdatedAt", at.toString());
    }
    task.putObject("Status")
        .put("State", state)
        .put("Err", state.equals("failed") ? "boom" : "")
        .put("Timestamp", at.plusSeconds(skew).toString());
    return new SwarmTask(task);
  }
}
