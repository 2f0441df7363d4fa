package dev.driftline.app.cli.output;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;
import dev.driftline.drift.report.swarm.NodeReport;
import dev.driftline.drift.report.swarm.PlacementReport;
import dev.driftline.drift.report.swarm.RolloutReport;
import dev.driftline.drift.report.swarm.SwarmServiceReport;
import dev.driftline.drift.report.swarm.TaskReport;

/** The JSON of what only a swarm has. */
public final class SwarmJson {
  private SwarmJson() {}

  static ObjectNode service(SwarmServiceReport service) {
    ObjectNode json =
        Json.object()
            .put("mode", service.mode())
            .put("up", service.up())
            .put("wanted", service.wanted());
    RolloutReport rollout = service.rollout();
    json.set(
        "rollout",
        rollout == null
            ? null
            : Json.object()
                .put("state", rollout.state().word())
                .put("updated", rollout.updated())
                .put("total", rollout.total())
                .put("started", rollout.started().toString()));
    json.set("tasks", ReportJson.array(service.tasks(), SwarmJson::task));
    json.set("placement", placement(service.placement()));
    return json;
  }

  public static ObjectNode placement(PlacementReport placement) {
    return Json.object()
        .put("wanted", placement.wanted())
        .put("placeable", placement.placeable())
        .set("nodes", ReportJson.array(placement.nodes(), SwarmJson::candidate));
  }

  static ObjectNode node(NodeReport node) {
    ObjectNode json =
        Json.object()
            .put("name", node.name())
            .put("role", node.role())
            .put("state", node.state())
            .put("availability", node.availability())
            .put("platform", node.platform())
            .put("engine", node.engine());
    json.set(
        "resources",
        ReportJson.array(
            node.resources(),
            each ->
                Json.object()
                    .put("name", each.name())
                    .put("reserved", each.reserved())
                    .put("total", each.total())));
    json.set("labels", Json.object(node.labels()));
    return json.set("tasks", Json.array(node.tasks()));
  }

  private static ObjectNode candidate(PlacementReport.Candidate node) {
    return Json.object()
        .put("name", node.node())
        .put("rejected_by", node.rejection().map(check -> check.filter().word()).orElse(null))
        .set(
            "filters",
            ReportJson.array(
                node.checks(),
                check ->
                    Json.object()
                        .put("filter", check.filter().word())
                        .put("passed", check.passed())
                        .put("detail", check.detail())));
  }

  private static ObjectNode task(TaskReport task) {
    return Json.object()
        .put("id", task.id())
        .put("slot", task.slot())
        .put("node", task.node())
        .put("phase", task.phase().word())
        .put("state", task.state())
        .put("error", task.error())
        .put("created", task.created().toString())
        .put("since", task.since().toString())
        .put("current", task.current());
  }
}
