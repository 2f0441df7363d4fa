package dev.driftline.app.ui.console;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Lists;
import dev.driftline.base.OperatingSystem;
import dev.driftline.base.ShellText;
import dev.driftline.base.process.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Runs a command in a window of the user's own terminal. */
final class TerminalWindow {
  private static final String VARIABLE = "DRIFTLINE_TERMINAL";

  /** Each takes a program and its arguments next. The first two stand for the desktop's choice. */
  private static final List<String> KNOWN =
      List.of(
          "xdg-terminal-exec",
          "x-terminal-emulator -e",
          "ptyxis --",
          "gnome-terminal --",
          "kgx --",
          "konsole -e",
          "xfce4-terminal -x",
          "kitty",
          "alacritty -e",
          "wezterm start --",
          "foot",
          "xterm -e");

  /** The window would close before an error could be read. */
  private static final String WAIT_AFTER_FAILURE =
      "\"$@\" || { printf \"Press Enter to close. \"; read -r key; }";

  private TerminalWindow() {}

  /** The terminal outlives Driftline. */
  static Process open(Computer computer, List<String> command) {
    if (computer.program(command.getFirst()).isEmpty()) {
      throw new DriftlineException(
          "A shell on this host needs the "
              + command.getFirst()
              + " command, which is not on PATH.");
    }
    List<String> words =
        commandLine(
            OperatingSystem.CURRENT,
            computer.variable(VARIABLE),
            name -> find(computer, name).isPresent(),
            command);
    Path program =
        find(computer, words.getFirst())
            .orElseThrow(() ->
                new DriftlineException("The terminal " + words.getFirst() + " is not on PATH."));
    try {
      // The command names its engine, and these would change how it is reached.
      return Programs.startDetached(
          computer
              .without(List.of("DOCKER_HOST", "DOCKER_CONTEXT", "DOCKER_TLS", "DOCKER_TLS_VERIFY"))
              .process(program, words.subList(1, words.size()))
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD));
    } catch (IOException e) {
      throw new DriftlineException("The terminal did not start: " + e.getMessage(), e);
    }
  }

  /** What starts a terminal that runs {@code command}, each of whose words stays one word. */
  static List<String> commandLine(
      OperatingSystem system,
      Optional<String> chosen,
      Predicate<String> installed,
      List<String> command) {
    List<String> run =
        system == OperatingSystem.WINDOWS
            ? inPowerShell(command)
            : Lists.concat(List.of("/bin/sh", "-c", WAIT_AFTER_FAILURE, "sh"), command);
    if (chosen.isPresent()) {
      return Lists.concat(words(chosen.get()), run);
    }
    return switch (system) {
      case WINDOWS -> Lists.concat(List.of("cmd", "/c", "start", ""), run);
      case MACOS ->
          List.of(
              "osascript",
              "-e",
              "on run argv",
              "-e",
              "tell application \"Terminal\" to do script (item 1 of argv)",
              "-e",
              "tell application \"Terminal\" to activate",
              "-e",
              "end run",
              "exec " + run.stream().map(ShellText::word).collect(Collectors.joining(" ")));
      case LINUX ->
          KNOWN.stream()
              .map(TerminalWindow::words)
              .filter(words -> installed.test(words.getFirst()))
              .findFirst()
              .map(words -> Lists.concat(words, run))
              .orElseThrow(() ->
                  new DriftlineException(
                      "No terminal was found. Set "
                          + VARIABLE
                          + " to a command such as: alacritty -e"));
    };
  }

  /** Encoded, so that neither cmd.exe nor a terminal acts on any of its characters. */
  private static List<String> inPowerShell(List<String> command) {
    String script =
        command.stream()
            // PowerShell takes typographic quotes for quotes too.
            .map(word -> "'" + word.replaceAll("['\u2018-\u201b]", "$0$0") + "'")
            .collect(Collectors.joining(" ", "& ", "; if (-not $?) { pause }"));
    return List.of(
        "powershell",
        "-NoProfile",
        "-EncodedCommand",
        Base64.getEncoder().encodeToString(script.getBytes(StandardCharsets.UTF_16LE)));
  }

  private static List<String> words(String line) {
    return List.of(line.strip().split("\\s+", -1));
  }

  private static Optional<Path> find(Computer computer, String name) {
    File named = new File(name);
    return named.isAbsolute()
        ? Optional.of(named).filter(File::canExecute).map(File::toPath)
        : computer.program(name);
  }
}
