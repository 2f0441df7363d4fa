package dev.driftline.plan;

import java.util.Set;

/**
 * What the operator asked of a sync.
 *
 * @param services empty for all of them
 * @param redeploy replace containers even where nothing differs
 * @param acceptMountChanges see {@code Consent.MOUNT_CHANGE}
 */
public record PlanOptions(
    Set<String> services,
    boolean redeploy,
    boolean prune,
    boolean pull,
    boolean build,
    boolean acceptMountChanges,
    Set<SwarmRequest> swarm,
    Goal goal) {

  /** What a sync does to a swarm stack only when asked. */
  public enum SwarmRequest {
    /** Clear a paused update, which lets it go on to the tasks that it had not reached. */
    RESUME,
    /** Replace the secrets whose content cannot be verified. */
    ROTATE_SECRETS
  }

  public static final PlanOptions SYNC =
      new PlanOptions(Set.of(), false, false, false, false, false);

  public PlanOptions(
      Set<String> services,
      boolean redeploy,
      boolean prune,
      boolean pull,
      boolean build,
      boolean acceptMountChanges) {
    this(services, redeploy, prune, pull, build, acceptMountChanges, Set.of(), new Goal.Declared());
  }

  public PlanOptions asking(Set<SwarmRequest> requests) {
    return new PlanOptions(
        services, redeploy, prune, pull, build, acceptMountChanges, requests, goal);
  }

  public PlanOptions forServices(Set<String> chosen) {
    return new PlanOptions(chosen, redeploy, prune, pull, build, acceptMountChanges, swarm, goal);
  }

  public PlanOptions withoutPruning() {
    return new PlanOptions(services, redeploy, false, pull, build, acceptMountChanges, swarm, goal);
  }

  public PlanOptions toward(Goal other) {
    return new PlanOptions(
        services, redeploy, prune, pull, build, acceptMountChanges, swarm, other);
  }

  public boolean includes(String service) {
    return services.isEmpty() || services.contains(service);
  }
}
