package dev.driftline.actual.files;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Docker Desktop knows one folder by this computer's path, and by one in its virtual machine. */
public final class DesktopPaths {
  private static final String DRIVES = "/run/desktop/mnt/host/";
  private static final Pattern WINDOWS = Pattern.compile("(?s)([A-Za-z]):[\\\\/](.*)");
  private static final Pattern SHARED_DRIVE =
      Pattern.compile("(?s)(?:" + DRIVES + "|/host_mnt/)([a-z])(?:/(.*))?");

  private DesktopPaths() {}

  /** With forward slashes and from the root, as the engine itself has it. */
  public static String onHost(String path) {
    Matcher drive = WINDOWS.matcher(path);
    return drive.matches()
        ? DRIVES + drive.group(1).toLowerCase(Locale.ROOT) + "/" + drive.group(2).replace('\\', '/')
        : path;
  }

  /** Where this computer has it. Under WSL, a drive lies in {@code /mnt}. */
  static String onThisComputer(String path, boolean windows) {
    Matcher drive = SHARED_DRIVE.matcher(path);
    if (!drive.matches()) {
      return path.replaceFirst("^/host_mnt(?=/)", "");
    }
    String rest = Objects.toString(drive.group(2), "");
    return windows
        ? drive.group(1).toUpperCase(Locale.ROOT) + ":\\" + rest.replace('/', '\\')
        : "/mnt/" + drive.group(1) + "/" + rest;
  }
}
