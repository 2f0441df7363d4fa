package dev.driftline.app.ui.console;

import dev.driftline.base.Computer;
import dev.driftline.base.DriftlineException;
import dev.driftline.base.Origin;
import dev.driftline.base.process.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Opens a file at a line, in a program that has a window of its own. */
final class Editor {
  private static final String VARIABLE = "DRIFTLINE_EDITOR";

  /** The last ones know no lines. */
  private static final List<String> KNOWN =
      List.of(
          "code -g {file}:{line}",
          "codium -g {file}:{line}",
          "zed {file}:{line}",
          "subl {file}:{line}",
          "idea --line {line} {file}",
          "kate --line {line} {file}",
          "gnome-text-editor +{line} {file}",
          "gedit +{line} {file}",
          "notepad {file}",
          "xdg-open {file}",
          "open -t {file}");

  private Editor() {}

  /** The editor outlives Driftline, as it may hold unsaved work. */
  static Process open(Computer computer, Origin origin) {
    if (!Files.isRegularFile(origin.file())) {
      throw new DriftlineException(
          origin
              + " is not a file on this computer. It comes from git, a generator or a recording.");
    }
    try {
      return Programs.startDetached(
          command(computer, origin)
              .redirectErrorStream(true)
              .redirectOutput(ProcessBuilder.Redirect.DISCARD));
    } catch (IOException e) {
      throw new DriftlineException("The editor did not start: " + e.getMessage(), e);
    }
  }

  static ProcessBuilder command(Computer computer, Origin origin) {
    String file = origin.file().toAbsolutePath().toString();
    for (String template : computer.variable(VARIABLE).map(List::of).orElse(KNOWN)) {
      List<String> words =
          List.of(
              (template.contains("{file}") ? template : template + " {file}")
                  .strip()
                  .split("\\s+", -1));
      Optional<Path> program =
          computer
              .program(words.getFirst())
              .or(() ->
                  Optional.of(new File(words.getFirst()))
                      .filter(named -> named.isAbsolute() && named.canExecute())
                      .map(File::toPath))
              // Windows hands a script's arguments to a shell.
              .filter(
                  found -> !found.toString().endsWith(".cmd") || !file.matches(".*[&|<>^%!\"].*"));
      if (program.isPresent()) {
        return computer.process(
            program.get(),
            words.stream()
                .skip(1)
                .map(word ->
                    word.replace("{line}", "" + Math.max(origin.line(), 1)).replace("{file}", file))
                .toList());
      }
    }
    throw new DriftlineException(
        "No editor was found. Set " + VARIABLE + " to a command such as: code -g {file}:{line}");
  }
}
