package dev.driftline.base;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The computer that Driftline runs on. Nothing else reads the process's environment, so a test can
 * supply its own.
 */
public record Computer(Map<String, String> environment, Path home, Path workingDirectory) {
  public Computer {
    environment = Collections.unmodifiableMap(OperatingSystem.CURRENT.variables(environment));
  }

  public static Computer current() {
    String home = System.getenv("HOME");
    return new Computer(
        System.getenv(),
        Path.of(home == null || home.isEmpty() ? System.getProperty("user.home") : home),
        Path.of("").toAbsolutePath());
  }

  public static boolean isWindows() {
    return OperatingSystem.CURRENT == OperatingSystem.WINDOWS;
  }

  /**
   * This computer's name. Java's own way asks the resolver, which can take seconds, so it comes
   * last.
   */
  public static String machine() {
    Path kernel = Path.of("/proc/sys/kernel/hostname");
    try {
      return Files.isReadable(kernel)
          ? Files.readString(kernel).strip()
          : InetAddress.getLocalHost().getHostName();
    } catch (IOException e) {
      return "an unnamed computer";
    }
  }

  /** A variable that is set and not empty. */
  public Optional<String> variable(String name) {
    return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
  }

  /** The operator's name, as the history and a stack's lock give it. */
  public String user() {
    return variable("DRIFTLINE_USER").orElseGet(() -> System.getProperty("user.name"));
  }

  public Computer with(String variable, String value) {
    return with(Map.of(variable, value));
  }

  public Computer with(Map<String, String> variables) {
    Map<String, String> changed = OperatingSystem.CURRENT.variables(environment);
    changed.putAll(variables);
    return new Computer(changed, home, workingDirectory);
  }

  public Computer without(Collection<String> variables) {
    Map<String, String> changed = OperatingSystem.CURRENT.variables(environment);
    variables.forEach(changed::remove);
    return new Computer(changed, home, workingDirectory);
  }

  /** A path as a user writes it: {@code ~} is home, and a relative one starts at {@code base}. */
  public Path resolve(Path base, String written) {
    boolean inHome = written.equals("~") || written.startsWith("~/") || written.startsWith("~\\");
    return (inHome ? Path.of(home + written.substring(1)) : base.resolve(written)).normalize();
  }

  /** Finds a program on this computer's {@code PATH}. */
  public Optional<Path> program(String name) {
    String path = variable("PATH").orElse("");
    List<String> names = isWindows() ? List.of(name + ".exe", name + ".cmd") : List.of(name);
    return Arrays.stream(path.split(File.pathSeparator, -1))
        .filter(folder -> !folder.isEmpty())
        .flatMap(folder -> names.stream().map(file -> new File(folder, file)))
        .filter(file -> file.isFile() && file.canExecute())
        .map(File::toPath)
        .findFirst();
  }

  /** Prepares a program to run with this computer's environment. No shell reads the arguments. */
  public ProcessBuilder process(Path program, List<String> arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(OperatingSystem.CURRENT.commandLine(program.toString(), arguments));
    builder.environment().clear();
    builder.environment().putAll(environment);
    return builder.directory(workingDirectory.toFile());
  }

  @Override
  public String toString() {
    return "Computer[" + workingDirectory + "]"; // the environment may hold secrets
  }
}
