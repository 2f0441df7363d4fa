package dev.driftline.mode.swarm.placement;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Amounts;
import java.util.LinkedHashMap;
import java.util.Map;

/** Amounts of CPU, memory and generic resources, by name. */
final class Resources {
  private static final String CPUS = "CPUs";
  private static final String MEMORY = "memory";

  private Resources() {}

  /** Reads a node's resources or a task's reservations. A named resource counts as one. */
  static Map<String, Long> read(JsonNode resources) {
    Map<String, Long> amounts = new LinkedHashMap<>();
    amounts.put(CPUS, resources.path("NanoCPUs").asLong());
    amounts.put(MEMORY, resources.path("MemoryBytes").asLong());
    for (JsonNode generic : resources.path("GenericResources")) {
      JsonNode named = generic.path("NamedResourceSpec");
      JsonNode counted = generic.path("DiscreteResourceSpec");
      amounts.merge(
          (named.isObject() ? named : counted).path("Kind").asText(),
          named.isObject() ? 1 : counted.path("Value").asLong(),
          Long::sum);
    }
    amounts.values().removeIf(amount -> amount <= 0);
    return amounts;
  }

  static Map<String, Long> reservedBy(JsonNode taskTemplate) {
    return read(taskTemplate.at("/Resources/Reservations"));
  }

  static String amount(String name, long amount) {
    return switch (name) {
      case CPUS -> Amounts.cpus(amount);
      case MEMORY -> Amounts.roughBytes(amount);
      default -> String.valueOf(amount);
    };
  }
}
