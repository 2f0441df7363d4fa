package dev.driftline.base;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What differs between the systems that Driftline runs on. Each can be asked on any of them. */
public enum OperatingSystem {
  LINUX,
  MACOS,
  WINDOWS;

  public static final OperatingSystem CURRENT = named(System.getProperty("os.name"));

  /** Takes the property {@code os.name}. Any other Unix counts as Linux. */
  public static OperatingSystem named(String name) {
    if (name.startsWith("Windows")) {
      return WINDOWS;
    }
    return name.startsWith("Mac") ? MACOS : LINUX;
  }

  /** A copy that can be changed. On Windows, {@code Path} and {@code PATH} are one variable. */
  public Map<String, String> variables(Map<String, String> variables) {
    Map<String, String> copy =
        this == WINDOWS ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER) : new HashMap<>();
    copy.putAll(variables);
    return copy;
  }

  /** What to give {@link ProcessBuilder}, so that the program gets exactly these arguments. */
  public List<String> commandLine(String program, List<String> arguments) {
    List<String> passed = this == WINDOWS ? WindowsArguments.quote(program, arguments) : arguments;
    return Stream.concat(Stream.of(program), passed.stream()).toList();
  }

  /** What to do when the system reports that there is no route to a host. */
  public String noRouteAdvice() {
    return "Check that it is up, and your network or VPN."
        + (this == MACOS
            ? " On your own network, also allow Driftline or your terminal under System Settings > Privacy & Security > Local Network."
            : "");
  }
}
