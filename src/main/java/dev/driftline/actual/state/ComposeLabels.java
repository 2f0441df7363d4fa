package dev.driftline.actual.state;

import java.util.List;
import java.util.regex.Pattern;

/** The labels by which Compose knows its objects. */
public final class ComposeLabels {
  public static final String PREFIX = "com.docker.compose.";
  public static final String PROJECT = PREFIX + "project";
  public static final String SERVICE = PREFIX + "service";
  public static final String VERSION = PREFIX + "version";
  public static final String CONFIG_HASH = PREFIX + "config-hash";
  public static final String NUMBER = PREFIX + "container-number";
  public static final String ONE_OFF = PREFIX + "oneoff";
  public static final String WORKING_DIR = PREFIX + "project.working_dir";
  public static final String CONFIG_FILES = PREFIX + "project.config_files";
  public static final String ENVIRONMENT_FILE = PREFIX + "project.environment_file";
  public static final String DEPENDS_ON = PREFIX + "depends_on";
  public static final String IMAGE = PREFIX + "image";
  public static final String NETWORK = PREFIX + "network";
  public static final String VOLUME = PREFIX + "volume";

  /** These say where on the host a stack lives, which a sync from a computer does not change. */
  public static final List<String> PLACE = List.of(WORKING_DIR, CONFIG_FILES, ENVIRONMENT_FILE);

  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "(com\\.docker\\.(compose|desktop)\\.|dev\\.driftline\\.|desktop\\.docker\\.io/|io\\.podman\\.compose\\.)");

  private ComposeLabels() {}

  /** Whether a tool sets this label for itself, so that no compose file declares it. */
  public static boolean isBookkeeping(String key) {
    return BOOKKEEPING.matcher(key).lookingAt();
  }
}
