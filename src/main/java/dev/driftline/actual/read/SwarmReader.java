package dev.driftline.actual.read;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.engine.ApiPath;
import dev.driftline.actual.engine.Engine;
import dev.driftline.actual.engine.EngineException;
import dev.driftline.actual.engine.Parallel;
import dev.driftline.actual.state.SwarmFile;
import dev.driftline.actual.state.SwarmNode;
import dev.driftline.actual.state.SwarmService;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.actual.state.SwarmTask;
import dev.driftline.base.Json;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Reads a swarm through one of its managers, in one round trip. */
public final class SwarmReader {
  private static final List<String> LISTS =
      List.of("nodes", "services", "tasks", "configs", "secrets");

  private SwarmReader() {}

  /** Never fails: a swarm in trouble says nothing about the host's other containers. */
  static SwarmState read(Engine engine, JsonNode info) {
    JsonNode membership = info.path("Swarm");
    String error = Json.text(membership.path("Error"));
    if (!membership.path("ControlAvailable").asBoolean()) {
      return SwarmState.NONE;
    }
    if (!error.isEmpty()) {
      return SwarmState.unreadable(error); // each list would only wait for the same answer
    }
    try {
      return read(engine);
    } catch (EngineException e) {
      return SwarmState.unreadable(String.valueOf(e.getMessage()));
    }
  }

  public static SwarmState read(Engine engine) {
    return read(engine, LISTS, list -> ApiPath.of("/" + list));
  }

  /** Only the nodes, and one stack's services and tasks: what following a rollout needs. */
  public static SwarmState progress(Engine engine, String namespace) {
    String filters =
        Json.compact(
            Json.object()
                .set("label", Json.array(List.of(SwarmState.NAMESPACE + "=" + namespace))));
    return read(
        engine,
        List.of("nodes", "services", "tasks"),
        list ->
            list.equals("nodes")
                ? ApiPath.of("/nodes")
                : ApiPath.of("/" + list).with("filters", filters));
  }

  private static SwarmState read(
      Engine engine, List<String> names, Function<String, ApiPath> path) {
    List<JsonNode> answers = Parallel.map(names, list -> engine.get(path.apply(list)));
    ObjectNode lists = Json.object();
    for (int i = 0; i < names.size(); i++) {
      String list = names.get(i);
      lists.set(list, SwarmShapes.of(list).check(answers.get(i), "its " + list));
    }
    return fromJson(lists);
  }

  /** A missing node gives no swarm. */
  public static SwarmState fromJson(JsonNode json) {
    return new SwarmState(
        json.hasNonNull("error") ? Json.text(json.path("error")) : null,
        sorted(json.path("nodes"), SwarmNode::new, Comparator.comparing(SwarmNode::name)),
        sorted(json.path("services"), SwarmService::new, Comparator.comparing(SwarmService::name)),
        sorted(json.path("tasks"), SwarmTask::new, Comparator.comparing(SwarmTask::created)),
        sorted(json.path("configs"), SwarmFile::new, Comparator.comparing(SwarmFile::name)),
        sorted(json.path("secrets"), SwarmFile::new, Comparator.comparing(SwarmFile::name)));
  }

  static ObjectNode toJson(SwarmState swarm) {
    ObjectNode json = Json.object().put("error", swarm.error());
    json.set("nodes", Json.array(swarm.nodes(), SwarmNode::json));
    json.set("services", Json.array(swarm.services(), SwarmService::json));
    json.set("tasks", Json.array(swarm.tasks(), SwarmTask::json));
    json.set("configs", Json.array(swarm.configs(), SwarmFile::json));
    json.set("secrets", Json.array(swarm.secrets(), SwarmFile::json));
    return json;
  }

  private static <T> List<T> sorted(
      JsonNode list, Function<JsonNode, T> view, Comparator<T> order) {
    return list.valueStream().map(view).sorted(order).toList();
  }
}
