package dev.driftline.mode.compose.translate;

import com.fasterxml.jackson.databind.node.ObjectNode;

/** A {@code post_start} or {@code pre_stop} command, as the body that creates its exec. */
public record Hook(ObjectNode request) {
  @Override
  public String toString() {
    return "a hook"; // its environment may hold secrets
  }
}
