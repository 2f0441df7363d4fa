package dev.driftline.drift.plan;

/** One line of a plan. Its words hold no secret. */
public interface Operation {
  Action action();

  /** What it acts on, such as {@code shop-web-1} or {@code network shop_default}. */
  String target();

  String reason();

  /** Whether it hands this service to the scheduler of a swarm or a cluster. */
  default boolean schedules(String service) {
    return false;
  }
}
