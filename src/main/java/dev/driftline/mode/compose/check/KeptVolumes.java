package dev.driftline.mode.compose.check;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.DriftlineLabels;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The anonymous volumes of a container that a sync removed, noted on the host for its successor.
 * The note is an empty volume with labels, since the volumes themselves cannot be labelled
 * afterwards.
 */
public final class KeptVolumes {

  /** A line for each volume: its name, a space, and where it was mounted. */
  private static final String LIST = DriftlineLabels.PREFIX + "volumes.v1";

  private static final Pattern ANONYMOUS = Pattern.compile("[0-9a-f]{64}");

  private KeptVolumes() {}

  public static boolean isAnonymous(String volume) {
    return ANONYMOUS.matcher(volume).matches();
  }

  public static String noteName(String project, String service, int number) {
    return "%s-driftline-kept-%s-%d".formatted(project, service, number);
  }

  /** By target. */
  public static Map<String, String> mountedBy(Container container) {
    Map<String, String> volumes = new TreeMap<>();
    container
        .mounts()
        .valueStream()
        .filter(mount -> ANONYMOUS.matcher(mount.path("Name").asText()).matches())
        .forEach(
            mount -> volumes.put(mount.path("Destination").asText(), mount.path("Name").asText()));
    return volumes;
  }

  public static Map<String, String> noteLabels(Map<String, String> volumes) {
    return Map.of(
        LIST,
        volumes.entrySet().stream()
            .map(each -> each.getValue() + " " + each.getKey())
            .collect(Collectors.joining("\n")));
  }

  /** By target, those that were noted for this replica and are still on the host. */
  public static Map<String, String> notedFor(StackContext context, String service, int number) {
    Map<String, String> volumes = new TreeMap<>();
    context.inventory().volume(noteName(context.project(), service, number)).stream()
        .flatMap(note -> note.label(LIST).lines())
        .map(line -> line.split(" ", 2))
        .filter(parts ->
            parts.length == 2
                && ANONYMOUS.matcher(parts[0]).matches()
                && context.inventory().volume(parts[0]).isPresent())
        .forEach(parts -> volumes.put(parts[1], parts[0]));
    return volumes;
  }
}
