package dev.driftline.drift.plan;

import dev.driftline.drift.report.Finding;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the operator asked of a sync.
 *
 * @param services empty for all of them
 */
public record PlanOptions(Set<String> services, Set<Flag> flags, Goal goal) {
  /** What a sync does only when asked. */
  public enum Flag {
    /** Replace containers even where nothing differs. */
    REDEPLOY,
    PRUNE,
    PULL,
    BUILD,
    ACCEPT_MOUNT_CHANGES,
    ACCEPT_DROPPED_FILES,
    REPLACE_STRAYS,
    /** Clear a swarm's paused update, which then goes on to the tasks that it had not reached. */
    RESUME,
    /** Replace the swarm secrets whose content cannot be verified. */
    ROTATE_SECRETS
  }

  public static final PlanOptions SYNC = of();

  public PlanOptions {
    flags = Set.copyOf(flags);
  }

  public static PlanOptions of(Flag... flags) {
    return new PlanOptions(Set.of(), Set.of(flags), new Goal.Declared());
  }

  public boolean has(Flag flag) {
    return flags.contains(flag);
  }

  public boolean redeploy() {
    return has(Flag.REDEPLOY);
  }

  public boolean prune() {
    return has(Flag.PRUNE);
  }

  public boolean pull() {
    return has(Flag.PULL);
  }

  public boolean build() {
    return has(Flag.BUILD);
  }

  /** Whether the operator has agreed to what the finding waits for. */
  public boolean accepts(Finding finding) {
    return switch (finding.liftedBy()) {
      case null -> false;
      case TAKE_OVER -> false; // given in the workspace, after which there is no such finding
      case MOUNT_CHANGE -> has(Flag.ACCEPT_MOUNT_CHANGES);
      case DROPPED_FILE -> has(Flag.ACCEPT_DROPPED_FILES) || !(goal instanceof Goal.Declared);
      case STRAY -> has(Flag.REPLACE_STRAYS);
      case PRUNE -> prune();
    };
  }

  public PlanOptions with(Flag flag, boolean chosen) {
    return new PlanOptions(
        services,
        Stream.of(Flag.values())
            .filter(each -> each == flag ? chosen : has(each))
            .collect(Collectors.toSet()),
        goal);
  }

  public PlanOptions forServices(Set<String> chosen) {
    return new PlanOptions(chosen, flags, goal);
  }

  public PlanOptions toward(Goal other) {
    return new PlanOptions(services, flags, other);
  }

  public boolean includes(String service) {
    return services.isEmpty() || services.contains(service);
  }
}
