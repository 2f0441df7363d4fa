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
    boolean acceptMountChanges) {

  public static final PlanOptions SYNC =
      new PlanOptions(Set.of(), false, false, false, false, false);

  public PlanOptions forServices(Set<String> chosen) {
    return new PlanOptions(chosen, redeploy, prune, pull, build, acceptMountChanges);
  }

  public boolean includes(String service) {
    return services.isEmpty() || services.contains(service);
  }
}
