package dev.driftline.mode.compose.compare;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.drift.fields.Formats;
import java.util.Locale;
import java.util.regex.Pattern;

/** Docker Desktop rewrites the source of a bind into a path inside its virtual machine. */
public final class Desktop {
  private static final Pattern SHARED_FOLDER =
      Pattern.compile("^(/host_mnt|/run/desktop/mnt/host)(?=/)");
  private static final Pattern DRIVE = Pattern.compile("^([A-Za-z]):[\\\\/]");

  private Desktop() {}

  /** The source as it was asked for, where a label records it. */
  static String source(Container container, String target, String rewritten) {
    return container.labels().entrySet().stream()
        .filter(label -> label.getKey().matches("desktop\\.docker\\.io/(binds|mounts)/\\d+/Target"))
        .filter(label -> Formats.cleanPath(label.getValue()).equals(target))
        .map(label -> container.label(label.getKey().replace("/Target", "/Source")))
        .filter(source -> !source.isEmpty())
        .findFirst()
        .orElse(rewritten);
  }

  /** Whether the path is a stand-in that does not show what it stands for. */
  static boolean isOpaque(String source) {
    return source.contains("/docker-desktop-bind-mounts/");
  }

  /** One spelling for a folder of this computer, inside the virtual machine or out. */
  public static String canonical(String source, Inventory host) {
    if (!host.info().path("OperatingSystem").asText().contains("Docker Desktop")) {
      return Formats.cleanPath(source);
    }
    String path = SHARED_FOLDER.matcher(source).replaceFirst("");
    path = DRIVE.matcher(path).replaceFirst(d -> "/" + d.group(1).toLowerCase(Locale.ROOT) + "/");
    return Formats.cleanPath(path.replace('\\', '/'))
        .replaceFirst("^/private(?=/(tmp|var|etc)(/|$))", "")
        .replace("/run/host-services/docker.proxy.sock", "/var/run/docker.sock");
  }
}
