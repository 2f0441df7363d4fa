package dev.driftline.mode.compose.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One port on the host. An empty address stands for all of them. */
record PublishedPort(String address, String port, String protocol) {
  /**
   * Reads a map such as {@code PortBindings}. A range or an empty port leaves the engine a choice.
   */
  static List<PublishedPort> in(JsonNode bindings) {
    List<PublishedPort> ports = new ArrayList<>();
    for (Map.Entry<String, JsonNode> entry : bindings.properties()) {
      String protocol =
          entry.getKey().contains("/")
              ? entry.getKey().substring(entry.getKey().indexOf('/') + 1)
              : "tcp";
      for (JsonNode binding : entry.getValue()) {
        String port = Json.text(binding.path("HostPort"));
        if (!port.isEmpty() && !port.equals("0") && !port.contains("-")) {
          ports.add(new PublishedPort(Json.text(binding.path("HostIp")), port, protocol));
        }
      }
    }
    return ports;
  }

  boolean collidesWith(PublishedPort other) {
    return port.equals(other.port)
        && protocol.equals(other.protocol)
        && (covers(other.address) || other.covers(address));
  }

  private boolean covers(String other) {
    boolean v6 = other.contains(":");
    return address.isEmpty() || address.equals(other) || address.equals(v6 ? "::" : "0.0.0.0");
  }

  @Override
  public String toString() {
    return (address.isEmpty() ? "" : address + ":") + port + "/" + protocol;
  }
}
