package dev.driftline.actual.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.driftline.base.Json;
import java.time.Instant;
import java.util.Set;

/** One attempt at running a replica of a swarm service. */
public record SwarmTask(JsonNode json) {
  private static final Set<String> ENDS =
      Set.of("complete", "shutdown", "failed", "rejected", "remove", "orphaned");

  public String id() {
    return Json.text(json.path("ID"));
  }

  public String serviceId() {
    return Json.text(json.path("ServiceID"));
  }

  /** Empty until it is placed. */
  public String nodeId() {
    return Json.text(json.path("NodeID"));
  }

  /** 0 in a global service, whose tasks belong to a node. */
  public int slot() {
    return json.path("Slot").asInt();
  }

  /** The service's task template when it was created. */
  public JsonNode spec() {
    return json.path("Spec");
  }

  public JsonNode status() {
    return json.path("Status");
  }

  public String state() {
    return Json.text(status().path("State"));
  }

  public String desiredState() {
    return Json.text(json.path("DesiredState"));
  }

  public String error() {
    return Json.text(status().path("Err"));
  }

  public boolean ended() {
    return ENDS.contains(state());
  }

  /** Whether the manager has given it up, whatever its node last reported. */
  public boolean retired() {
    return desiredState().equals("shutdown") || desiredState().equals("remove");
  }

  public Instant created() {
    return Timestamps.read(json.path("CreatedAt"));
  }

  /**
   * When it reached its present state, by the manager's clock. Its node stamps that, so a stamp
   * outside what the manager saw of the task comes from a clock that is wrong.
   */
  public Instant since() {
    Instant stamped = Timestamps.read(status().path("Timestamp"));
    Instant updated = Timestamps.read(json.path("UpdatedAt"));
    boolean impossible = stamped.isAfter(updated) || stamped.isBefore(created().minusSeconds(1));
    return impossible && !updated.equals(Instant.EPOCH) ? updated : stamped;
  }

  @Override
  public String toString() {
    return id(); // the JSON holds secrets
  }
}
