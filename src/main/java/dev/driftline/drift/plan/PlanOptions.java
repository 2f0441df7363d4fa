package dev.driftline.drift.plan;

import dev.driftline.actual.backup.Backup;
import dev.driftline.drift.report.Finding;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the operator asked of a sync.
 *
 * @param services empty for all of them
 * @param restored the backup that the goal or {@code WITH_DATA} asks for, once the fleet has found
 *     it
 */
public record PlanOptions(
    Set<String> services, Set<Flag> flags, Goal goal, @Nullable Backup restored) {
  /** What a sync does only when asked. */
  public enum Flag {
    /** Replace containers even where nothing differs. */
    REDEPLOY,
    PRUNE,
    PULL,
    BUILD,
    ACCEPT_MOUNT_CHANGES,
    ACCEPT_DROPPED_FILES,
    ACCEPT_NO_BACKUP,
    REPLACE_STRAYS,
    /** In a rollback, also restore the backup that the sync made. */
    WITH_DATA,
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
    return new PlanOptions(Set.of(), Set.of(flags), new Goal.Declared(), null);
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
      case NO_BACKUP -> has(Flag.ACCEPT_NO_BACKUP);
      case PRUNE -> prune();
    };
  }

  public PlanOptions with(Flag flag, boolean chosen) {
    return new PlanOptions(
        services,
        Stream.of(Flag.values())
            .filter(each -> each == flag ? chosen : has(each))
            .collect(Collectors.toSet()),
        goal,
        restored);
  }

  public PlanOptions forServices(Set<String> chosen) {
    return new PlanOptions(chosen, flags, goal, restored);
  }

  public PlanOptions toward(Goal other) {
    return new PlanOptions(services, flags, other, restored);
  }

  public PlanOptions restoring(@Nullable Backup backup) {
    return new PlanOptions(services, flags, goal, backup);
  }

  /** Whether the service was asked about. */
  public boolean names(String service) {
    return services.isEmpty() || services.contains(service);
  }

  /** Whether the service's drift is corrected. */
  public boolean includes(String service) {
    return names(service) && !goal.onlyData();
  }

  /** Whether what belongs to no one service is corrected too. */
  public boolean whole() {
    return services.isEmpty() && !goal.onlyData();
  }
}
