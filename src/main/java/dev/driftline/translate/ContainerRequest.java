package dev.driftline.translate;

import com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * The name and body for {@code POST /containers/create}, with every endpoint, the primary first.
 */
public record ContainerRequest(String name, ObjectNode body) {
  @Override
  public String toString() {
    return name; // the body holds secrets
  }
}
