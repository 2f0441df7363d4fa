package dev.driftline.mode.compose.resources;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.actual.state.Inventory;
import dev.driftline.actual.state.Network;
import dev.driftline.actual.state.Volume;
import dev.driftline.drift.fields.Pair;
import dev.driftline.drift.fields.Value;
import dev.driftline.drift.report.FieldComparison;
import dev.driftline.drift.report.Remedy;
import dev.driftline.mode.compose.compare.Origins;
import dev.driftline.mode.compose.compare.PodmanAnswer;
import dev.driftline.mode.compose.translate.DesiredResource;
import dev.driftline.mode.compose.translate.DesiredStack;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Compares networks and volumes. Fields are named as in {@code networks.backend.driver}. */
public final class ResourceComparer {
  private ResourceComparer() {}

  /** A difference has the remedy {@code RECREATE}. */
  public static List<FieldComparison> network(
      DesiredStack stack, DesiredResource desired, Network live, Inventory host) {
    return compare(
        stack,
        "networks",
        desired,
        ResourceCatalogue.network(desired, live, host),
        host.podman() ? PodmanAnswer.asRequest(live, desired) : live.json(),
        Remedy.RECREATE);
  }

  /** A difference has the remedy {@code MANUAL}, since a volume is never re-created. */
  public static List<FieldComparison> volume(
      DesiredStack stack, DesiredResource desired, Volume live) {
    return compare(stack, "volumes", desired, ResourceCatalogue.VOLUME, live.json(), Remedy.MANUAL);
  }

  private static List<FieldComparison> compare(
      DesiredStack stack,
      String section,
      DesiredResource desired,
      List<ResourceField> fields,
      JsonNode inspected,
      Remedy remedy) {
    List<FieldComparison> rows = new ArrayList<>();
    for (ResourceField field : desired.external() ? List.<ResourceField>of() : fields) {
      Map<String, Value> declared = field.read().apply(desired.request());
      Map<String, Value> live = field.read().apply(inspected);
      Set<String> keys = new TreeSet<>(declared.keySet());
      keys.addAll(live.keySet());
      for (String key : keys) {
        FieldComparison row =
            new Pair(declared.get(key), live.get(key), field.fallback())
                .judge(
                    section + "." + desired.key() + "." + field.name().replace("*", key),
                    Origins.find(
                        stack.project(), section, desired.key(), List.of(field.name()), key),
                    () -> field.caveat().apply(key, declared.containsKey(key)),
                    () -> remedy);
        if (row != null) {
          rows.add(row);
        }
      }
    }
    return List.copyOf(rows);
  }
}
