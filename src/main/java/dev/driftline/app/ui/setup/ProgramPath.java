package dev.driftline.app.ui.setup;

import dev.driftline.base.OperatingSystem;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code PATH} that a terminal would have. A desktop starts apps without a shell's profile. */
final class ProgramPath {
  /** All that an app which is opened from Finder gets. */
  private static final String FINDERS = "/usr/bin:/bin:/usr/sbin:/sbin";

  private static final List<String> ON_MACOS =
      List.of(
          "/opt/homebrew/bin",
          "/opt/local/bin",
          "/opt/podman/bin",
          "~/.orbstack/bin",
          "/Applications/Docker.app/Contents/Resources/bin");
  private static final List<String> ON_LINUX =
      List.of("/home/linuxbrew/.linuxbrew/bin", "/snap/bin");
  private static final List<String> ON_BOTH =
      List.of(
          "/usr/local/bin",
          "/run/current-system/sw/bin",
          "~/.nix-profile/bin",
          "~/.local/bin",
          "~/bin",
          "~/go/bin",
          "~/.docker/bin",
          "~/.rd/bin",
          "/usr/bin",
          "/bin");

  private ProgramPath() {}

  static String of(OperatingSystem system, String inherited, String home) {
    if (system == OperatingSystem.WINDOWS) {
      return inherited; // installers there set it for the whole desktop
    }
    Stream<String> given = Stream.of(inherited.split(":", -1)).filter(folder -> !folder.isEmpty());
    Stream<String> usual =
        Stream.concat(
                (system == OperatingSystem.MACOS ? ON_MACOS : ON_LINUX).stream(), ON_BOTH.stream())
            .map(folder -> folder.replace("~", home));
    // In a terminal, Homebrew's ssh and git come before Apple's.
    return (system == OperatingSystem.MACOS && inherited.equals(FINDERS)
            ? Stream.concat(usual, given)
            : Stream.concat(given, usual))
        .distinct()
        .collect(Collectors.joining(":"));
  }
}
