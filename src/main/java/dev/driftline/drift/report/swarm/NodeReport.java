package dev.driftline.drift.report.swarm;

import java.util.List;
import java.util.Map;

/**
 * One node of a swarm. What it has not reported is empty or zero.
 *
 * @param role leader, manager or worker
 * @param state ready, down, disconnected or unknown
 * @param availability active, pause or drain
 * @param tasks the names of those that hold a place on it
 */
public record NodeReport(
    String name,
    String role,
    String state,
    String availability,
    String platform,
    String engine,
    List<Resource> resources,
    Map<String, String> labels,
    List<String> tasks) {

  /** CPUs, memory or a generic resource. {@code text} words the two amounts. */
  public record Resource(String name, long reserved, long total, String text) {}

  public NodeReport withLabels(Map<String, String> others) {
    return new NodeReport(
        name, role, state, availability, platform, engine, resources, others, tasks);
  }

  public boolean ready() {
    return state.equals("ready");
  }
}
