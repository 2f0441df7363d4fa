package dev.driftline.mode.compose.compare;

import dev.driftline.actual.state.Container;
import dev.driftline.actual.state.Inventory;
import dev.driftline.drift.fields.Formats;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Docker Desktop, and other engines under WSL, rewrite the source of a bind into a path inside
 * their virtual machine.
 */
public final class Desktop {
  private static final Pattern SHARED_FOLDER =
      Pattern.compile("^(/host_mnt|/run/desktop/mnt/host)(?=/)");
  private static final Pattern DRIVE =
      Pattern.compile("(?:([A-Za-z]):|(?:/mnt|/)?/([A-Za-z]))(/.*)?");
  private static final Pattern DISTRIBUTION = Pattern.compile("(?i)^//wsl(\\$|\\.localhost)/");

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
    return source.contains("/docker-desktop-bind-mounts/")
        || source.contains("/rancher-desktop/run/docker-mounts/");
  }

  /** One spelling for a folder of this computer, inside the virtual machine or out. */
  public static String canonical(String source, Inventory host) {
    if (!host.info().path("OperatingSystem").asText().contains("Docker Desktop")
        && !host.info().path("KernelVersion").asText().contains("-microsoft-")) {
      return Formats.cleanPath(source);
    }
    String path = SHARED_FOLDER.matcher(source.replace('\\', '/')).replaceFirst("");
    Matcher drive = DRIVE.matcher(path);
    if (drive.matches()) {
      String letter = Objects.requireNonNullElse(drive.group(1), drive.group(2));
      // Windows' drives ignore case.
      return Formats.cleanPath("/" + letter + Objects.toString(drive.group(3), ""))
          .toLowerCase(Locale.ROOT);
    }
    return Formats.cleanPath(DISTRIBUTION.matcher(path).replaceFirst("/wsl.localhost/"))
        .replaceFirst("^/private(?=/(tmp|var|etc)(/|$))", "")
        .replace("/run/host-services/docker.proxy.sock", "/var/run/docker.sock");
  }
}
