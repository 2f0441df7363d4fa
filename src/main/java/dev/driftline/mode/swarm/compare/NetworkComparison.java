package dev.driftline.mode.swarm.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.actual.state.Network;
import dev.driftline.base.Ignores;
import dev.driftline.base.Json;
import dev.driftline.base.Origin;
import dev.driftline.desired.compose.model.Project;
import dev.driftline.drift.check.Subnet;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.swarm.spec.DesiredNetwork;
import dev.driftline.mode.swarm.spec.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Compares a stack's network with the live one. Swarm can change none of it. */
public final class NetworkComparison {
  private static final String ALLOTTED_OPTION = "com.docker.network.driver.overlay.vxlanid_list";

  private NetworkComparison() {}

  public static List<FieldComparison> of(
      Project project, DesiredNetwork desired, Network live, Ignores ignores) {
    JsonNode request = desired.request().deepCopy();
    if (request.path("IPAM") instanceof ObjectNode ipam && ipam.has("Config")) {
      ipam.set("Config", Subnet.granted(ipam.path("Config"), live.json()));
    }
    Map<String, String> wanted = read(request);
    Map<String, String> found = read(live.json());
    // The manager chooses these where the file does not.
    for (String key : List.of("ipam.config", "ipam.driver", "driver_opts." + ALLOTTED_OPTION)) {
      if (!wanted.containsKey(key)) {
        found.remove(key);
      }
    }
    Origin origin = new Place(project, List.of("networks", desired.key())).origin();
    List<FieldComparison> rows = new ArrayList<>();
    for (String key : Rows.keys(wanted, found)) {
      FieldComparison row =
          Rows.of(
              "networks." + desired.key() + "." + key,
              wanted.get(key),
              found.get(key),
              Remedy.MANUAL,
              origin);
      if (row.differs()) {
        row =
            ignores.covers(row.field())
                ? row.under(ignores, row.field())
                : row.withNote(
                        "Swarm cannot change a network. Give it a new name in the file, and a sync moves the services to it.")
                    .under(ignores, row.field());
      }
      rows.add(row);
    }
    return rows;
  }

  private static Map<String, String> read(JsonNode network) {
    Map<String, String> values = new HashMap<>();
    values.put("driver", Json.text(network.path("Driver")));
    values.put("internal", SpecText.nonZero(network.path("Internal")));
    values.put("attachable", SpecText.nonZero(network.path("Attachable")));
    values.put("ipam.driver", Json.text(network.at("/IPAM/Driver")));
    values.put(
        "ipam.config",
        SpecText.set(network.at("/IPAM/Config"), pool -> Json.text(pool.path("Subnet"))));
    values.values().removeIf(String::isEmpty);
    SpecText.own(network.path("Labels"))
        .forEach((key, value) -> values.put("labels." + key, value));
    SpecText.own(network.path("Options"))
        .forEach((key, value) -> values.put("driver_opts." + key, value));
    return values;
  }
}
