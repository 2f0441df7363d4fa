package dev.driftline.actual.state;

/** Driftline's own bookkeeping on a host. These labels are never drift. */
public final class DriftlineLabels {
  public static final String PREFIX = "dev.driftline.";

  /** On a replacement: the ID of the container that it replaced. */
  public static final String REPLACES = PREFIX + "replaces";

  /** On a replacement: the restart policy that the replaced container had. */
  public static final String REPLACED_RESTART = PREFIX + "replaced-restart";

  /**
   * On a replacement that started first: as JSON, how the replaced container was on its networks.
   */
  public static final String REPLACED_NETWORKS = PREFIX + "replaced-networks.v1";

  /** On an image: a digest of the build context and options that it was built from. */
  public static final String BUILD_CONTEXT = PREFIX + "build-context";

  /** On a container that only serves a sync, such as the lock: what it is for. */
  public static final String HELPER = PREFIX + "helper";

  /** On the note of a retired project: the services that it had, which tell its profiles. */
  public static final String SERVICES = PREFIX + "services";

  /** On a helper: the project whose sync made it, and whose next sync clears it away. */
  public static final String SERVES = PREFIX + "serves";

  /** On a reminder: the ID of the container that has yet to be restarted. */
  public static final String RESTART_DUE = PREFIX + "restart-due";

  /** On a hook's container: the seconds that it may run. */
  public static final String LIMIT = PREFIX + "limit";

  /** How a lock's name ends. A swarm's events carry no labels, so only this tells its lock. */
  public static final String LOCK_SUFFIX = "-driftline-lock";

  /** On what a sync made from git: the commit. */
  public static final String COMMIT = PREFIX + "commit";

  /** Beside {@link #COMMIT}: a digest of the workspace's keys that shaped the stack. */
  public static final String SETTINGS = PREFIX + "settings";

  /**
   * On a container or a swarm service: the variables that are secret by their origin, joined by
   * commas.
   */
  public static final String MASKED_ENV = PREFIX + "masked-env";

  /** On a container: the inline configs and secrets that were copied into it. */
  public static final String COPIED_FILES = PREFIX + "copied-files";

  private DriftlineLabels() {}
}
