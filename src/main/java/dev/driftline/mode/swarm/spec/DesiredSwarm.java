package dev.driftline.mode.swarm.spec;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.SwarmState;
import dev.driftline.base.Json;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.desired.source.SourceFiles;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A stack as its files want it.
 *
 * @param services specs by the file's name for them; they refer to other objects by name, not ID
 */
public record DesiredSwarm(
    Project project,
    Map<String, ObjectNode> services,
    List<DesiredNetwork> networks,
    List<DesiredFile> files) {

  /** {@code marks} are Driftline's own labels, for each service that a sync writes. */
  public static DesiredSwarm of(Project project, SourceFiles source, Map<String, String> marks) {
    Map<String, ObjectNode> services = new LinkedHashMap<>();
    JsonNode model = project.model();
    model
        .path("services")
        .forEachEntry((name, _) -> services.put(name, new ServiceSpec(project, name).json()));
    services.values().forEach(spec -> marks.forEach(spec.withObject("/Labels")::put));
    List<DesiredNetwork> networks =
        model
            .path("networks")
            .propertyStream()
            .map(network -> DesiredNetwork.of(network.getKey(), network.getValue(), project.name()))
            .toList();
    List<DesiredFile> files = new ArrayList<>();
    for (FileKind kind : FileKind.values()) {
      model
          .path(kind.section())
          .forEachEntry((key, _) -> files.add(DesiredFile.of(kind, key, project, source)));
    }
    return new DesiredSwarm(project, services, networks, files);
  }

  /** Refuses what an older manager would drop without a word, mounting something else instead. */
  public DesiredSwarm checkedFor(Inventory manager) {
    for (String name : services.keySet()) {
      for (JsonNode mount : project.service(name).path("volumes")) {
        MountSpec.lack(mount, manager)
            .ifPresent(lack -> {
              throw Place.of(project, name).fault("has " + lack + " or later.", "volumes");
            });
      }
    }
    return this;
  }

  /** An object's own labels, and the one that ties it to its stack. */
  static ObjectNode labels(JsonNode declared, String namespace) {
    return Json.object(Json.stringMap(declared)).put(SwarmState.NAMESPACE, namespace);
  }

  @Override
  public String toString() {
    return project.name(); // the specs hold secrets
  }
}
