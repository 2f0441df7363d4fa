package dev.driftline.mode.compose.compare;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayList;
import java.util.List;

/** Docker 27 moves a sysctl for {@code eth0} from the container into the options of an endpoint. */
final class InterfaceSysctls {
  private static final String OPTION = "com.docker.network.endpoint.sysctls";

  private InterfaceSysctls() {}

  /**
   * Moves those that {@code declared} names back. It replaces parts of {@code live}, and changes
   * none.
   */
  static void restore(ObjectNode live, JsonNode declared) {
    if (live.at(Endpoints.PLACE).findValue(OPTION) == null) {
      return;
    }
    for (String part : List.of("HostConfig", "NetworkingConfig")) {
      live.set(part, live.path(part).deepCopy());
    }
    for (JsonNode options : live.at(Endpoints.PLACE).findParents(OPTION)) {
      List<String> own = new ArrayList<>();
      for (String setting : options.path(OPTION).asText().split(",", -1)) {
        String[] parts = setting.split("=", 2);
        String name = parts[0].replace(".IFNAME.", ".eth0.");
        if (parts.length == 2 && declared.has(name)) {
          live.withObjectProperty("HostConfig").withObjectProperty("Sysctls").put(name, parts[1]);
        } else {
          own.add(setting);
        }
      }
      ((ObjectNode) options).remove(OPTION);
      if (!own.isEmpty()) {
        ((ObjectNode) options).put(OPTION, String.join(",", own));
      }
    }
  }
}
