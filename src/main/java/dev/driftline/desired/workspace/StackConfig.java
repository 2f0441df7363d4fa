package dev.driftline.desired.workspace;

import dev.driftline.base.Hold;
import dev.driftline.base.Ignores;
import dev.driftline.base.Origin;
import dev.driftline.base.StackId;
import dev.driftline.base.Worded;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One stack on one host.
 *
 * @param project the Compose project's name: the stack's, unless an override says otherwise
 * @param folder where its files are; absolute
 * @param files relative to the folder; empty for what Compose would find
 * @param envFiles relative to the folder; null for {@code .env}
 * @param environment with the caller's values filled in
 * @param holds expired ones included
 * @param adopted by service, the ID of a hand-started container that counts as that service's
 * @param updates by service, where they are not the default
 * @param takeOver whether Driftline may change it although another manager deployed it
 * @param parked whether it is meant to be stopped
 */
public record StackConfig(
    StackId id,
    String project,
    ModeName mode,
    Path folder,
    List<String> files,
    @Nullable List<String> envFiles,
    Map<String, String> environment,
    List<String> profiles,
    @Nullable String remoteDir,
    List<String> ignore,
    List<Hold> holds,
    Map<String, String> adopted,
    Set<String> jobs,
    OnFailure onFailure,
    BackupRules backup,
    Map<String, UpdateRules> updates,
    boolean takeOver,
    boolean parked,
    StackSource source,
    Origin origin) {

  /** The values of the {@code mode} key. Only the package {@code mode} knows what they mean. */
  public enum ModeName implements Worded {
    COMPOSE,
    SWARM,
    UNCLOUD
  }

  /** What becomes of a replacement that fails. */
  public enum OnFailure implements Worded {
    REVERT,
    KEEP
  }

  /**
   * The {@code backup} key.
   *
   * @param limit in bytes, for one mount
   * @param skip the targets of mounts that are left out, and folders of a container's own files
   */
  public record BackupRules(long limit, List<String> skip) {
    public static final BackupRules DEFAULT = new BackupRules(5L << 30, List.of());
  }

  public StackConfig withEnvironment(Map<String, String> other) {
    return new StackConfig(
        id, project, mode, folder, files, envFiles, other, profiles, remoteDir, ignore, holds,
        adopted, jobs, onFailure, backup, updates, takeOver, parked, source, origin);
  }

  public StackConfig withEveryProfile() {
    return new StackConfig(
        id,
        project,
        mode,
        folder,
        files,
        envFiles,
        environment,
        List.of("*"),
        remoteDir,
        ignore,
        holds,
        adopted,
        jobs,
        onFailure,
        backup,
        updates,
        takeOver,
        parked,
        source,
        origin);
  }

  public UpdateRules updateRules(String service) {
    return updates.getOrDefault(service, UpdateRules.DEFAULT);
  }

  /** What a sync must leave alone at this moment. */
  public Ignores ignores() {
    return new Ignores(ignore, holds, Instant.now());
  }

  /** What its commands see besides this computer's own variables. */
  public Map<String, String> commandVariables() {
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("DRIFTLINE_STACK", id.name());
    variables.put("DRIFTLINE_HOST", id.host());
    if (source.overlay() != null) {
      variables.put("DRIFTLINE_OVERLAY", source.overlay().toString());
    }
    return variables;
  }

  @Override
  public String toString() {
    return id.toString(); // the environment may hold secrets
  }
}
