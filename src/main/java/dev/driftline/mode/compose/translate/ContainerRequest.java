package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.driftline.base.Json;

/**
 * The name and body for {@code POST /containers/create}, with every endpoint, the primary first.
 */
public record ContainerRequest(String name, ObjectNode body) {
  @Override
  public String toString() {
    return name; // the body holds secrets
  }

  /** Whether it asks for a MAC address of its own on that network. */
  public boolean choosesMacOn(String network) {
    return !Json.text(body.path("MacAddress")).isEmpty()
        || !Json.text(body.at("/NetworkingConfig/EndpointsConfig").path(network).path("MacAddress"))
            .isEmpty();
  }
}
